//! Writes a scanner of random C++ that uses the standard containers and a class of its own.
//!
//! In the templates `$i` is an `int` and `$s` a string, both without side effects. `$S`, `$V` and
//! `$C` are a string, a vector and a `Counter` that may be written, and `$k` is a small constant.

use fastrand::Rng;

use super::scanner::{expand, pick, scanner};

const DEFINITIONS: &str = r#"#include <algorithm>
#include <map>
#include <set>
#include <stack>
#include <string>
#include <vector>

class Counter {
  int step = $k;

public:
  std::string name;
  std::vector<int> seen;
  short total;

  Counter() : name("none"), total($k) {}
  Counter(const std::string &given, int start = -$k) : step(2), name(given), total(start) {}

  int add(int amount = 1) { seen.push_back(amount); return total += amount * step; }
  int add(const std::string &text) { name = text; return add((int) text.size()); }
  Counter &operator+=(int amount) { total -= amount; return *this; }
  bool operator<(const Counter &other) const { return total < other.total; }
  int weight() const { return total + (int) (name.size() * seen.size()); }
};

static std::string word, other = "start", noise;
static std::vector<int> numbers, spare = {$k, -$k, 300};
static std::vector<std::string> words(2, "w");
static std::map<std::string, int> counts = {{"a", $k}, {"bc", -$k}};
static std::map<int, Counter> counters;
static std::set<int> members;
static std::stack<Counter> nested;
static Counter first, second("second");

static void fold_text(const std::string &text) { for (char c : text) fold(&hash, c); }
static std::string doubled(std::string text, char between = '-') { return text + between + text; }
static int weigh(Counter copy) { copy.add(); return copy.weight(); }
static void shorten(std::string &text) { if (text.size() > 30) text.erase($k, text.size() - 12); }
"#;

/// Shows the state, and keeps it small.
const END: &str = "shorten(word); shorten(other); shorten(first.name); shorten(second.name);
if ($V.size() > 20) { numbers.resize(3); spare.clear(); first.seen = numbers; }
fold_text($S); for (int n : $V) fold(&hash, n);";

const INTEGER_LEAVES: &[&str] = &[
    "$k",
    "yyleng",
    "yytext[0]",
    "(int) (hash >> 40)",
    "(int) $V.size()",
    "(int) counts.size()",
    "$C.weight()",
    "weigh($C)",
    "($C < $C)",
    "(numbers == spare)",
    "(nested.empty() ? -1 : nested.top().weight())",
];

const INTEGERS: &[&str] = &[
    "($i + $i)",
    "($i * $i)",
    "(int) $s.size()",
    "(int) $s.find($s)",
    "(int) $s.rfind('b')",
    "(int) $s.find_first_not_of(\"ab1\", $i & 3)",
    "sign($s.compare($s))",
    "($s < $s)",
    "($s == yytext)",
    "(int) counts.count($s)",
    "(int) members.count($i & 15)",
    "(int) std::count(numbers.begin(), numbers.end(), $i & 3)",
    "std::stoi(std::to_string($i))",
    "std::max($i + 0, $i + 0)",
    "std::min(yyleng, $k)",
];

const STRING_LEAVES: &[&str] = &[
    "$S",
    "std::string(yytext)",
    "std::string(yytext, 1)",
    "words[1]",
];

const STRINGS: &[&str] = &[
    "($s + $s)",
    "($s + \"ab\")",
    "('<' + $s)",
    "$s.substr(0, $i & 7)",
    "($s + \"xyz\").substr($i & 3)",
    "std::string($i & 3, 'c')",
    "std::to_string($i)",
    "doubled($s)",
    "($i & 1 ? $s : $s)",
];

const STATEMENTS: &[&str] = &[
    "fold(&hash, $i);",
    "fold_text($s);",
    "$S = $s.substr(0, 40);",
    "$S = yytext;",
    "$S = yytext[0];",
    "$S += $s;",
    "$S.append(yytext, yyleng).push_back('!');",
    "$S.insert(0, $s);",
    "$S.replace(0, $i & 3, $s);",
    "$S.resize($i & 7, '.');",
    "word.swap(other);",
    "{ std::string &s = $S, copy = s; if (!s.empty()) s[0] = 'q'; fold_text(copy); }",
    "std::reverse(word.begin(), word.end());",
    "$V.push_back($i);",
    "$V = $V;",
    "{ auto &v = $V; if (!v.empty()) { fold(&hash, v.back()); v.pop_back(); } }",
    "{ auto &v = $V; v.insert(v.begin() + v.size() / 2, $i); }",
    "if (numbers.size() > 2) numbers.erase(numbers.begin() + 1);",
    "{ auto copy = $V; std::sort(copy.begin(), copy.end()); spare = copy; }",
    "for (int &n : $V) n += $k;",
    "{ auto kept = words; words.insert(words.begin(), $s.substr(0, 5));
       words.pop_back(); fold_text(kept[0]); }",
    "fold(&hash, ++counts[yytext]);",
    "fold(&hash, counts.erase($s));",
    "fold(&hash, counts.insert({$s, $i}).second);",
    "{ auto at = counts.find($s); if (at != counts.end()) fold(&hash, at->second--); }",
    "for (const auto &entry : counts) fold(&hash, entry.first.size() + entry.second);",
    "{ int key = $i & 7; Counter &c = counters[key];
       counters[key + 1] += 2; fold(&hash, c.add()); }",
    "fold(&hash, members.insert($i & 15).second);",
    "for (auto at = members.begin(); at != members.end();)
       if (*at % 3 == $k % 3) members.erase(at++); else fold(&hash, *at++);",
    "for (auto &[key, count] : counts) fold(&hash, key.size() + count++);",
    "{ auto [at, is_new] = members.insert($i & 15); fold(&hash, *at + is_new); }",
    "{ int least = $i, calls = 0;
       auto test = [least, &calls](auto n) { calls++; return n > least; };
       least = 0; fold(&hash, std::count_if(spare.begin(), spare.end(), test)); fold(&hash, calls); }",
    "nested.push($C);",
    "if (!nested.empty()) { $C = nested.top(); nested.pop(); }",
    "fold(&hash, $C.add($i));",
    "fold(&hash, $C.add($s));",
    "$C = $C;",
    "$C = Counter($s);",
    "{ Counter c($s, $i); (c += $k) += $k; fold(&hash, c.add()); }",
    "noise = $s;",
    "noise += (char) $C.add($k);",
];

pub fn generate(rng: &mut Rng) -> String {
    scanner(&fill(rng, DEFINITIONS, 0), || {
        let mut templates: Vec<_> = (0..10).map(|_| pick(rng, STATEMENTS)).collect();
        templates.push(END);
        fill(rng, &templates.join("\n"), 2)
    })
}

/// Expressions in the holes nest at most `depth` deep.
fn fill(rng: &mut Rng, template: &str, depth: u32) -> String {
    expand(template, |hole| {
        let is_leaf = depth == 0 || rng.u8(..3) == 0;
        let choices = match hole {
            'k' => return rng.u8(1..10).to_string(),
            'i' if is_leaf => INTEGER_LEAVES,
            'i' => INTEGERS,
            's' if is_leaf => STRING_LEAVES,
            's' => STRINGS,
            'S' => &["word", "other", "first.name"],
            'V' => &["numbers", "spare", "first.seen"],
            'C' => &["first", "second"],
            _ => panic!("no such hole: ${hole}"),
        };
        let template = pick(rng, choices);
        fill(rng, template, depth.saturating_sub(1))
    })
}
