//! The pieces of random C. They may have holes:
//!
//! | Hole | Stands for |
//! |---|---|
//! | `$i`, `$f` | an integer or floating expression, without side effects |
//! | `$p`, `$q` | an integer or floating place that may be written |
//! | `$r` | a `struct record` that may be written |
//! | `$t` | an integer type |
//! | `$k` | a small constant |
//! | `$o` | an operator that is defined for all integers |
//! | `$b` | a block |
//! | `$n` | a number that is the same throughout a statement, and unique to it |
//!
//! With `-fwrapv` each is well defined however its holes are filled. So indexes and shifts are
//! masked, no divisor is 0 or -1, only tamed floats become integers, and an expression has at most
//! one side effect between sequence points.

pub const INTEGER_TYPES: &[&str] = &[
    "char",
    "signed char",
    "unsigned char",
    "short",
    "unsigned short",
    "int",
    "unsigned",
    "long",
    "unsigned long",
    "long long",
    "_Bool",
    "int8_t",
    "uint16_t",
    "uint32_t",
    "size_t",
];

pub const OPERATORS: &[&str] = &["+", "-", "*", "&", "|", "^"];

/// The `noise` variables reach no token, so yaxx need not compute them. The last byte of `text`
/// stays NUL. All members of the union have its full size, so none has unspecified bytes.
pub const DEFINITIONS: &str = r#"enum level { LOW = -$k, MIDDLE, HIGH = 1 << $k };
struct inner { $t a; $t b; };
struct record {
  $t first;
  int narrow : $k;
  unsigned flags : $k + 3;
  int wide : $k + 20;
  struct inner inner;
  $t items[4];
  float ratio;
  unsigned last : 1;
};
union overlay { unsigned long all; int halves[2]; short quarters[4]; unsigned char bytes[8]; };

static struct record one = {$k, -1, $k, -$k, {$k, $k}, {1, $k}, 0.1f};
static struct record several[2] = {[1] = {.inner.b = $k, .wide = $k}};
static struct record *current = &one;
static union overlay overlay = {0x8182838485868788};
static short row[8] = {$k, -$k, 300}, *cursor = row + 2;
static $t grid[2][4] = {{$k}, {1, $k}};
static char text[32] = "start";
static float single = 1.5f;
static double real = -0.1;
static struct { int noise; unsigned kept; } mixed;
static long noise, noise_row[4], *noise_pointer = &noise;

static double tame(double x) { return x > -30000 && x < 30000 ? x : 0.625; }

static unsigned long bits_of(double x)
{
  unsigned long bits = 0;
  if (x == x) memcpy(&bits, &x, sizeof bits);
  return bits;
}

static void add_to(short *place, int amount) { *place += amount; }
static int make_noise(int amount) { noise += amount; return amount + 1; }
"#;

pub const GLOBAL_INTEGERS: &[&str] = &[
    "overlay.all",
    "overlay.halves[$i & 1]",
    "overlay.quarters[$i & 3]",
    "overlay.bytes[$i & 7]",
    "row[$i & 7]",
    "(*(row + ($i & 7)))",
    "(*cursor)",
    "((unsigned char *) row)[$i & 15]",
    "grid[$i & 1][$i & 3]",
    "text[$i & 15]",
    "mixed.kept",
];

pub const GLOBAL_RECORDS: &[&str] = &["one", "several[$i & 1]", "(*current)"];

pub const INTEGER_MEMBERS: &[&str] = &[
    "first",
    "narrow",
    "flags",
    "wide",
    "inner.a",
    "inner.b",
    "items[$i & 3]",
    "last",
];

pub const INTEGER_LEAVES: &[&str] = &[
    "$k",
    "(-$k)",
    "127",
    "128",
    "255",
    "0x8000",
    "65535u",
    "INT_MAX",
    "INT_MIN",
    "0x80000000",
    "2147483648",
    "UINT_MAX",
    "LONG_MIN",
    "(-1L)",
    "0xFEDCBA9876543210",
    "0377",
    "'\\xE9'",
    "'a'",
    "LOW",
    "HIGH",
    "sizeof(struct record)",
    "offsetof(struct record, items)",
    "yyleng",
    "yytext[0]",
    "yytext[yyleng - 1]",
    "hash",
    "(hash >> 40)",
    "((int) hash)",
    "(cursor - row)",
    "(current == &one)",
    "current->wide",
    "strlen(text)",
];

pub const INTEGERS: &[&str] = &[
    "($i $o $i)",
    "($i $o $i $o $i)",
    "(($t) $i)",
    "(($t) $i $o ($t) $i)",
    "(-$i)",
    "(~$i)",
    "(!$i)",
    "($i / (($i & 15) + 2))",
    "($i % (($i & 255) + 2))",
    "($i / -$k0)",
    "($i % -$k0L)",
    "($i >> ($i & 31))",
    "((long) $i >> ($i & 63))",
    "((unsigned) $i << ($i & 31))",
    "((unsigned long) $i << ($i & 63))",
    "((unsigned char) $i << ($i & 15))",
    "($i < $i)",
    "($i >= $i)",
    "(($t) $i == ($t) $i)",
    "($i && $i || $i)",
    "($i & 1 ? $i : $i)",
    "sizeof(+$i + 0)",
    "($f < $f)",
    "($f != $i)",
    "((int) tame($f))",
    "((long) (tame($f) * 1e12))",
    "((_Bool) $f)",
    "yytext[(unsigned) $i % yyleng]",
    "\"literal\"[$i & 7]",
    "(cursor < &row[$i & 7])",
    "sign(strcmp(text, yytext))",
    "sign(memcmp(text, row, $i & 15))",
    "strspn(yytext, \"ab-12\")",
    "strtol(yytext, NULL, 10 + ($i & 15))",
    "(!isalpha((unsigned char) $i) + toupper((unsigned char) $i))",
];

pub const FLOAT_LEAVES: &[&str] = &["0.1", "0.1f", "$k.5", "1e-3f", "16777217.0", "atof(yytext)"];

pub const FLOATS: &[&str] = &[
    "($f + $f)",
    "($f - $f * $f)",
    "($f * $i)",
    "($f / (($i & 15) + 3))",
    "(-$f)",
    "((float) $f)",
    "((float) $i)",
    "((double) $i)",
    "($i & 1 ? $f : $i)",
];

/// They write only through their holes and to `hash`, so a pure function may use them.
pub const STATEMENTS: &[&str] = &[
    "fold(&hash, $i);",
    "fold(&hash, $i);",
    "fold(&hash, bits_of($f));",
    "fold(&hash, $p = $i);",
    "fold(&hash, $p $o= $i);",
    "$p $o= $i;",
    "fold(&hash, $p /= ($i & 7) + 2);",
    "fold(&hash, $p %= -$k0);",
    "fold(&hash, $p >>= $i & 7);",
    "fold(&hash, $p++);",
    "fold(&hash, --$p);",
    "fold(&hash, $i & 1 ? ++$p : $p--);",
    "fold(&hash, $i & 1 && ($p += $i) || $p++);",
    "fold(&hash, ($p ^= $i, $i));",
    "$q = tame($f);",
    "fold(&hash, bits_of($q += tame($f)));",
    "fold(&hash, bits_of($q++));",
    "{ unsigned char c = $i; fold(&hash, c <<= $i & 7); c *= 0.75; fold(&hash, c); }",
    "{ $t v[4] = {$i, $i}, *at = v; *at++ $o= $i; at[1] = $i; fold(&hash, v[$i & 3]); }",
    "{ struct inner x = {$i, $i}, y = x; x.a++; $r.inner = $i & 1 ? x : y; fold(&hash, y.a); }",
    "{ union { float f; uint32_t u; } v; v.f = tame($f); fold(&hash, v.u); }",
    "{ struct record copy = $r; $p = $i; fold(&hash, copy.items[$i & 3] + copy.wide); }",
    "$r.inner = (struct inner) {.b = $i};",
    "{ struct record *to = &$r; *to = $r; }",
];

/// Statements with blocks. Each loop counts with a variable of its own, so it ends.
pub const CONTROL: &[&str] = &[
    "if ($i & 1) $b",
    "if ($i < $i) $b else $b",
    "for (int n$n = $i & 3; n$n > 0; n$n--) { if ($i & 1) continue; $b fold(&hash, n$n); }",
    "{ int n$n = 0; while (n$n++ < 3) { $b if ($i & 1) break; } fold(&hash, n$n); }",
    "{ unsigned char n$n = 254; do $b while (++n$n); }",
    "switch (($t) $i % 4) { case -1: case 0: $b case 1: $b break; default: $b case 3: $p++; }",
    "{ if ($i & 1) goto skip$n; $b skip$n: ; }",
    "{ int n$n = 0; again$n: $b if (++n$n < 3 && $i & 1) goto again$n; }",
];

/// Statements that write to globals.
pub const EFFECTS: &[&str] = &[
    "cursor = &row[$i & 7];",
    "if (cursor < row + 7) { long value = $i; *cursor++ = value; } else cursor -= $i & 7;",
    "current = $i & 1 ? &one : several + ($i & 1);",
    "add_to(cursor, $i);",
    "{ static $t calls = $k; fold(&hash, calls += $i); }",
    "for (const char *at = text; *at; at++) fold(&hash, *at);",
    "strncpy(text, yytext, $i & 15);",
    "if (strlen(text) + yyleng < sizeof text) strcat(text, yytext); else strcpy(text, \"x\");",
    "fold(&hash, snprintf(text, 12, \"%hhd:%04x\", (int) $i, (unsigned) $i));",
    "snprintf(text, sizeof text, \"%g|%ld\", tame($f), (long) $i);",
    "memmove(text + ($i & 7), text + ($i & 7), $i & 15);",
    "memcpy(row + ($i & 3), &overlay, $i & 7);",
    "memset(row, $i, $i & 15);",
    "memset(&$r, 0, sizeof one);",
    "fold(&hash, sscanf(yytext, \"%3hd%7s\", cursor, text));",
    "{ char *end; real = tame(strtod(yytext, &end)); fold(&hash, end - yytext); }",
    "{ const char *at = strchr(yytext, 'b'); fold(&hash, at ? at - yytext : -1); }",
    "{ int *v = calloc(4, sizeof *v); v[$i & 3] = $i; fold(&hash, v[1] - v[2]); free(v); }",
];

/// Statements that are partly or wholly dead. Slicing must keep the live part.
pub const NOISE: &[&str] = &[
    "noise = noise * 3 + $i;",
    "noise_row[noise & 3] += $p++;",
    "*noise_pointer ^= ($p -= $i);",
    "noise_pointer = &noise_row[$i & 3];",
    "if (noise & 1) mixed.noise += $i; else noise_row[1] = mixed.noise;",
    "if (++$p & 1) noise--;",
    "fold(&hash, make_noise($i));",
    "fold(&hash, (short) (noise = $i));",
];
