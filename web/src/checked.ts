// Types that refuse a misspelt name or choice. They check what is written out in the code, and let
// through what is known only at run time: a `string`, a `Record`, and JSON that is imported or parsed.
import type { Player } from "./player.js";
import type { Look, MountOptions, Value } from "./types.js";
import type { CommonKeys, PostParams, SceneParams } from "./wasm/generated/schema.js";

export type SceneName = keyof SceneParams;

/** "a.b.c", "b.c" and "c". */
type Endings<Name> = Name | (Name extends `${string}.${infer Rest}` ? Endings<Rest> : never);

type WithShortNames<Params> = Params & {
  [Name in keyof Params as Endings<Name> & string]?: unknown;
};

/** An effect, as its JSON file has it. */
export type EffectFile = CommonKeys &
  (
    | {
        [Name in SceneName]: { scene: Name; params?: WithShortNames<SceneParams[Name]> };
      }[SceneName]
    | { scene?: undefined; params?: Record<string, unknown> }
  );

/** A choice takes its words, or the page's CSS. Anything else can also be given as text. */
type Setting<InFile> = [InFile] extends [string]
  ? string extends InFile
    ? Value
    : InFile | `${string}var(${string}`
  : Exclude<Value, URL | Blob | TexImageSource | (boolean extends InFile ? never : boolean)>;

type Settings<Params> = { [Name in keyof Params]: Setting<NonNullable<Params[Name]>> };

/** Each ready scene's settings, as in `SceneSettings["galaxy"]`. */
export type SceneSettings = { [Name in SceneName]: Settings<SceneParams[Name] & PostParams> };

type Underscored<Name> = Name extends `${infer Head}-${infer Rest}`
  ? `${Head}_${Underscored<Rest>}`
  : Name;

/** The parameters that a name can stand for. */
type Matches<Table, Name> = Name extends keyof Table
  ? Name
  : Extract<keyof Table, `${string}.${Name & string}`>;

type Meant<Table, Name> = Matches<Table, Underscored<Lowercase<Name & string>>>;

/** A name is open if it is a `string`, or a pattern such as `post_${string}`. */
type IsOpen<Name extends string> = Record<never, never> extends Record<Name, 0> ? true : false;

export type KnownName<Table, Name extends string> =
  IsOpen<Name> extends true ? Name : [Meant<Table, Name>] extends [never] ? keyof Table : Name;

type KnownValue<Table, Name extends string, Given> =
  IsOpen<Name> extends true
    ? Value
    : string extends Given
      ? [Meant<Table, Name>] extends [never]
        ? never
        : Given
      : NonNullable<Table[Meant<Table, Name> & keyof Table]>;

/** The player of a ready scene, which knows that scene's parameters. */
export interface ScenePlayer<Table> extends Player {
  set<Name extends string, const Given extends Value | null>(
    name: KnownName<Table, Name>,
    value: Given & (KnownValue<Table, Name, Given> | null),
  ): Promise<void>;
  get<Name extends string>(name: KnownName<Table, Name>): string | undefined;
}

export type PlayerOf<What> = [What] extends [SceneName] ? ScenePlayer<SceneSettings[What]> : Player;

/** Only an effect that is written out has the 1 in its type. */
export type CheckedWhat<What> = What extends { effect: { mote: 1 } }
  ? Partial<Omit<Look, "effect">> & { effect: EffectFile }
  : What;

type CheckedSettings<Table, Given> = { [Name in keyof Table]?: unknown } & {
  [Name in keyof Given]: KnownValue<Table, Name & string, Given[Name]>;
};

export type CheckedOptions<What, Given> = Omit<MountOptions, "settings"> & {
  /** Parameters by name. */
  settings?: Given &
    ([What] extends [SceneName] ? NoInfer<CheckedSettings<SceneSettings[What], Given>> : unknown);
};
