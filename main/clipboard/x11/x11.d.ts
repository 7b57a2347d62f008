/** The part of the `x11` package that the clipboard uses. */
declare module 'x11' {
  type Reply<Value> = (error: Error | null | undefined, value: Value) => void;

  /** Which fields are present depends on `name`. */
  export interface XEvent {
    name: string;
    type: number;
    time: number;
    wid: number;
    atom: number;
    state: number;
    owner: number;
    requestor: number;
    selection: number;
    target: number;
    property: number;
  }

  export interface Property {
    type: number;
    data: Buffer;
  }

  export interface Fixes {
    firstEvent: number;
    SelectionEventMask: { SetSelectionOwner: number };
    SelectSelectionInput(window: number, selection: number, mask: number): void;
  }

  export interface Client {
    atoms: Record<string, number>;
    atom_names: Record<number, string>;
    on(name: 'event', listener: (event: XEvent) => void): void;
    on(name: 'error' | 'end', listener: () => void): void;
    off(name: 'event', listener: (event: XEvent) => void): void;
    setMaxListeners(most: number): void;
    require(extension: 'fixes', reply: Reply<Fixes>): void;
    terminate(): void;
    AllocID(): number;
    CreateWindow(
      id: number,
      parent: number,
      x: number,
      y: number,
      width: number,
      height: number,
      border: number,
      depth: number,
      kind: number,
      visual: number,
      values: { eventMask: number },
    ): void;
    ChangeWindowAttributes(id: number, values: { eventMask: number }): void;
    DestroyWindow(id: number): void;
    InternAtom(onlyIfKnown: boolean, name: string, reply: Reply<number>): void;
    GetAtomName(atom: number, reply: Reply<string>): void;
    GetProperty(
      remove: 0 | 1,
      window: number,
      property: number,
      type: number,
      offset: number,
      length: number,
      reply: Reply<Property>,
    ): void;
    ChangeProperty(
      mode: number,
      window: number,
      property: number,
      type: number,
      bits: 8 | 32,
      data: Buffer | number[],
    ): void;
    ConvertSelection(requestor: number, selection: number, target: number, property: number): void;
    SetSelectionOwner(owner: number, selection: number): void;
    GetSelectionOwner(selection: number, reply: Reply<number>): void;
    SendEvent(destination: number, propagate: 0, mask: number, event: Partial<XEvent>): void;
  }

  export interface Display {
    client: Client;
    screen: { root: number }[];
  }

  const x11: {
    createClient(options: { display: string; shm: false }, reply: Reply<Display>): Client;
    eventMask: { PropertyChange: number };
    eventTypes: { SelectionNotify: number };
    InputOnly: number;
  };
  export default x11;
}
