/** Inputs of one kind, in any size. */
export interface Family {
  name: string;
  size: number;
  /** Builds the input, and gives the work to time. */
  prepare(size: number): (() => unknown) | Promise<() => unknown>;
}

export function family<Input>(
  name: string,
  size: number,
  build: (size: number) => Input | Promise<Input>,
  read: (input: Input) => unknown,
): Family {
  const prepare: Family['prepare'] = async (each) => {
    const input = await build(each);
    return (): unknown => read(input);
  };
  return { name, size, prepare };
}

export function listOf<Item>(length: number, make: (index: number) => Item): Item[] {
  return Array.from({ length }, (_, index) => make(index));
}
