export interface PullFacts {
  repository: string;
  number: number;
}
