/** Names for ciphertexts. None is used twice, or a task would wait for another only because they share a variable. */

/** These are the keywords of C++, Go and Rust, and what the generated code has in scope. */
const RESERVED = new Set(
  `abstract alignas alignof and and_eq as asm async auto await become bitand bitor bool box break case catch chan char
  char16_t char32_t char8_t check class co_await co_return co_yield combine compl concept const const_cast consteval
  constexpr constinit continue crate decltype default defer delete do double dyn dynamic_cast else enum errno
  evaluator explicit export extern fallthrough false final float float64 fn for friend func gen go goto if impl import
  in inline int int64 interface io key let linux long look_up loop macro map match mod move must mut mutable namespace
  new nil noexcept not not_eq nullptr operator or or_eq override package priv private protected pub public range ref
  register reinterpret_cast requires return select self shared short signed sizeof static static_assert static_cast
  stderr stdin stdout struct super switch tasks template this thread_local throw timer trait true try type typedef typeid typename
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

export class Variables {
  /** This counts the variables that are called after each of the program's names. */
  private readonly counts = new Map<string, number>();
  private readonly names = new Map<string, string>();

  /** A new variable that is called after one of the program's names: total, total2, … */
  take(name: string): string {
    const stem = identifier(name);
    let [variable, count] = ["", this.counts.get(name) ?? 0];
    do variable = count++ === 0 ? stem : `${stem}${/\d$/.test(stem) ? "_" : ""}${count}`;
    while (this.names.has(variable) || RESERVED.has(variable));
    this.counts.set(name, count);
    this.names.set(variable, name);
    return variable;
  }

  isCalled(variable: string, name: string): boolean {
    return this.names.get(variable) === name;
  }
}
