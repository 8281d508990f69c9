// The form of api.json, which describes Mote's C for bindings in any language. It holds nothing
// that depends on a platform: layout.ts asks the compiler for sizes and offsets.

/** A name is one of C's own, such as "uint32_t", or one of the description's. */
export type Type =
  | { name: string }
  | { pointer: Type; constant: boolean }
  | { array: Type; length: number }
  | { callback: Type[]; returns: Type };

export interface Member {
  name: string;
  type: Type;
  comment?: string;
}

export interface Declaration {
  name: string;
  /** From the root of the repository. */
  file: string;
  comment?: string;
}

export interface Constant extends Declaration {
  value: number | string;
}

export interface Enum extends Declaration {
  members: { name: string; value: number; comment?: string }[];
}

export interface Struct extends Declaration {
  fields: Member[];
}

export interface Alias extends Declaration {
  type: Type;
}

export interface Func extends Declaration {
  parameters: Member[];
  returns: Type;
  variadic?: true;
  /** C gets it from the header. The library exports it too. */
  inline?: true;
  /** From WEB_EXPORT, or WEB_IMPORT. */
  exportedAs?: string;
  importedAs?: [group: string, name: string];
}

export interface Description {
  constants: Constant[];
  enums: Enum[];
  structs: Struct[];
  aliases: Alias[];
  functions: Func[];
}

/** The declarations that pass a test. */
export function partOf(whole: Description, test: (each: Declaration) => boolean): Description {
  return {
    constants: whole.constants.filter(test),
    enums: whole.enums.filter(test),
    structs: whole.structs.filter(test),
    aliases: whole.aliases.filter(test),
    functions: whole.functions.filter(test),
  };
}
