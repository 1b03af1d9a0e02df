/** Names for ciphertexts. One that is no longer needed gives up its variable, and so its memory. */

/** These are the keywords of C++, Go and Rust, and what the generated code has in scope. */
const RESERVED = new Set(
  `abstract alignas alignof and and_eq as asm async auto await become bitand bitor bool box break case catch chan char
  char16_t char32_t char8_t check class co_await co_return co_yield combine compl concept const const_cast consteval
  constexpr constinit continue crate decltype default defer delete digits do double dyn dynamic_cast else enum errno
  evaluator explicit export extern fallthrough false final float float64 fn for friend func gen go goto if impl import
  in inline int int64 interface io key let linux long look_up loop macro map match mod move must mut mutable namespace
  new nil noexcept not not_eq nullptr operator or or_eq override package priv private protected pub public range ref
  register reinterpret_cast requires return select self shared short signed sizeof static static_assert static_cast
  stderr stdin stdout struct super switch template this thread_local throw trait true try type typedef typeid typename
  typeof union unix unsafe unsigned unsized use using var virtual void volatile wchar_t where while xor xor_eq yield`.split(
    /\s+/,
  ),
);

/** In ASCII, and with no capital first, which keeps clear of types and macros. */
function identifier(name: string): string {
  const plain = name
    .normalize("NFKD")
    .replace(/\W/g, "")
    .replace(/^[\d_]+/, "")
    .replace(/_+/g, "_")
    .replace(/^[A-Z].*/, (capital) => capital.toLowerCase());
  return RESERVED.has(plain) ? `${plain}_` : plain || "value";
}

interface Family {
  made: number;
  free: string[];
}

export class Variables {
  private readonly families = new Map<string, Family>();
  private readonly familyOf = new Map<string, Family>();

  private family(name: string): Family {
    const family = this.families.get(name) ?? { made: 0, free: [] };
    this.families.set(name, family);
    return family;
  }

  /** A variable that is called after one of the program's names: total, total2, … */
  take(name: string): { variable: string; isNew: boolean } {
    const family = this.family(name);
    const known = family.free.pop();
    if (known) return { variable: known, isNew: false };
    const stem = identifier(name);
    let variable: string;
    do variable = family.made++ === 0 ? stem : `${stem}${/\d$/.test(stem) ? "_" : ""}${family.made}`;
    while (this.familyOf.has(variable) || RESERVED.has(variable));
    this.familyOf.set(variable, family);
    return { variable, isNew: true };
  }

  release(variable: string): void {
    this.familyOf.get(variable)?.free.push(variable);
  }

  isCalled(variable: string, name: string): boolean {
    return this.familyOf.get(variable) === this.family(name);
  }
}
