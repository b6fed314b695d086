import { shellWord } from '../../core/text/words.ts';
import type { NewApp } from './conversion.ts';

export interface SavedApp extends NewApp {
  file: string;
}

export interface NextStep {
  what: string;
  link?: string;
  command?: string;
}

export function savedText({ id, name, file }: SavedApp): string {
  return `The App "${name}" has the id ${id}. Its key and webhook secret are in ${file}, which only you can read and git ignores.`;
}

/** For the terminal and the page alike. */
export function stepsAfter({ id, file, installUrl, settingsUrl, lacksSecret }: SavedApp): NextStep[] {
  const secret = 'GitHub made no webhook secret. Copy WEBHOOK_SECRET from that file into the settings of the App:';
  return [
    ...(lacksSecret ? [{ what: secret, link: settingsUrl }] : []),
    { what: 'In each repository, write a policy:', command: `warrant init --app ${id}` },
    { what: 'Install the App on those repositories:', link: installUrl },
    {
      what: "Start it where the webhook's address leads. It listens on port 3000:",
      command: `warrant serve --settings ${shellWord(file)}`,
    },
  ];
}
