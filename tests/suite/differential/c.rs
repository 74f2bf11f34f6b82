//! Writes a scanner of random, well-defined C, by filling in [`templates`].

mod templates;

use fastrand::Rng;

use super::scanner::{expand, pick, scanner};
use templates::*;

/// How deep expressions nest, and how deep blocks do.
const EXPRESSION_DEPTH: u32 = 3;
const BLOCK_DEPTH: u32 = 2;

pub fn generate(rng: &mut Rng) -> String {
    let mut writer = Writer {
        rng,
        scope: Scope::default(),
        calls: Vec::new(),
        effects: Vec::new(),
        is_pure: false,
        blocks: 0,
        serial: 0,
    };
    let definitions = writer.globals() + &writer.functions();
    scanner(&definitions, || writer.body(8, ""))
}

struct Writer<'r> {
    rng: &'r mut Rng,
    scope: Scope,
    /// Templates of integer expressions that call the pure functions written so far.
    calls: Vec<String>,
    /// Templates of statements that call the other functions.
    effects: Vec<String>,
    /// In a pure function, which writes only its own variables, so that a call of it may stand
    /// anywhere in an expression.
    is_pure: bool,
    /// How many blocks are open.
    blocks: u32,
    /// For unique names.
    serial: u32,
}

#[derive(Clone, Default)]
struct Scope {
    integers: Vec<Place>,
    floats: Vec<Place>,
    records: Vec<Place>,
}

#[derive(Clone)]
struct Place {
    template: String,
    is_global: bool,
}

impl Writer<'_> {
    fn globals(&mut self) -> String {
        let mut text = self.fill(DEFINITIONS, 0);
        let place = |template: &str| Place::new(template, true);
        self.scope
            .integers
            .extend(GLOBAL_INTEGERS.iter().copied().map(place));
        self.scope.floats.extend(["single", "real"].map(place));
        for record in GLOBAL_RECORDS {
            self.scope.add_record(record, true);
        }
        for number in 0..12 {
            text += &self.fill(&format!("static $t g{number} = $k * -1234567;\n"), 0);
            self.scope.integers.push(place(&format!("g{number}")));
        }
        text
    }

    /// Each calls only earlier ones, except that `descend` calls itself a few times.
    fn functions(&mut self) -> String {
        self.is_pure = true;
        let mut text = self.function(
            "static long left(int a, unsigned char b)",
            "return $i ^ hash;",
        );
        text += &self.function(
            "static long right(int a, unsigned char b)",
            "return hash - $i;",
        );
        text += "static long (*const choices[])(int, unsigned char) = {left, &right};\n";
        text += "static long (*chosen)(int, unsigned char) = left;\n";
        text += &self.function(
            "static $t descend(unsigned a, $t b)",
            "return depth ? descend(depth - 1, $i) $o hash : $i;",
        );
        self.calls.extend(
            [
                "left($i, $i)",
                "choices[$i & 1]($i, $i)",
                "(*chosen)($i, $i)",
                "descend($i & 3, $i)",
            ]
            .map(String::from),
        );
        text += &self.function(
            "static struct record changed(struct record given, $t a, $t b)",
            "given.wide ^= hash; own.inner = given.inner; return $i & 1 ? given : own;",
        );
        self.is_pure = false;
        self.effects.extend(
            [
                "chosen = $i & 1 ? right : choices[0];",
                "{ struct record *to = &$r; *to = changed($r, $i, $i); }",
                "fold(&hash, changed($r, $i, $i).items[$i & 3]);",
            ]
            .map(String::from),
        );
        for name in ["step", "update"] {
            text += &self.function(&format!("static $t {name}($t a, $t b)"), "return $i;");
            self.effects.push(format!("fold(&hash, {name}($i, $i));"));
            self.effects.push(format!("noise = {name}($i, $i);"));
        }
        text
    }

    /// Its parameters include `a` and `b`.
    fn function(&mut self, head: &str, end: &str) -> String {
        let outer = self.scope.clone();
        let mut text = format!("\n{}\n{{\n", self.fill(head, 0));
        if self.is_pure {
            // A recursion cannot count with `a`, which the body may change.
            text += "unsigned long hash = a; const unsigned depth = a;\n";
        }
        text += &self.fill("struct record own = {a, .items = {b, $k}};\n", 0);
        self.scope
            .integers
            .extend(["a", "b"].map(|name| Place::new(name, false)));
        self.scope.add_record("own", false);
        if head.contains("given") {
            self.scope.add_record("given", false);
        }
        text += &self.body(3, end);
        self.scope = outer;
        text + "\n}\n"
    }

    /// A new variable, some statements, and then `end`.
    fn body(&mut self, statements: usize, end: &str) -> String {
        let outer = self.scope.clone();
        self.serial += 1;
        let name = format!("v{}", self.serial);
        let mut lines = vec![self.fill(&format!("$t {name} = $i;"), EXPRESSION_DEPTH)];
        self.scope.integers.push(Place::new(&name, false));
        lines.extend((0..statements).map(|_| self.statement()));
        lines.push(self.fill(&format!("fold(&hash, {name}); {end}"), 1));
        self.scope = outer;
        let indent = "  ".repeat(self.blocks as usize + 1);
        format!("{indent}{}", lines.join(&format!("\n{indent}")))
    }

    fn statement(&mut self) -> String {
        let may_call = self.blocks == 0 && !self.effects.is_empty();
        let template = match self.rng.u8(..12) {
            0..2 if self.blocks < BLOCK_DEPTH => pick(self.rng, CONTROL).into(),
            2..4 if !self.is_pure => pick(self.rng, EFFECTS).into(),
            4 if !self.is_pure => pick(self.rng, NOISE).into(),
            5..7 if may_call => pick(self.rng, &self.effects),
            _ => pick(self.rng, STATEMENTS).to_owned(),
        };
        self.serial += 1;
        let depth = self.rng.u32(1..=EXPRESSION_DEPTH);
        self.fill(&template.replace("$n", &self.serial.to_string()), depth)
    }

    /// Expressions in the holes nest at most `depth` deep.
    fn fill(&mut self, template: &str, depth: u32) -> String {
        expand(template, |hole| {
            let template = match hole {
                't' => return pick(self.rng, INTEGER_TYPES).into(),
                'o' => return pick(self.rng, OPERATORS).into(),
                'k' => return self.rng.u8(1..10).to_string(),
                'b' => return self.block(),
                'i' => self.integer(depth),
                'f' => self.float(depth),
                _ => self.writable(hole),
            };
            self.fill(&template, depth.saturating_sub(1))
        })
    }

    fn block(&mut self) -> String {
        self.blocks += 1;
        let body = self.body(2, "");
        self.blocks -= 1;
        format!("{{\n{body}}}")
    }

    fn integer(&mut self, depth: u32) -> String {
        match self.rng.u8(..12) {
            // Calls inside loops would multiply the running time.
            0 if depth > 1 && self.blocks == 0 && !self.calls.is_empty() => {
                pick(self.rng, &self.calls)
            }
            0..9 if depth > 0 => pick(self.rng, INTEGERS).into(),
            _ if self.rng.bool() => pick(self.rng, INTEGER_LEAVES).into(),
            _ => pick(self.rng, &self.scope.integers).template,
        }
    }

    fn float(&mut self, depth: u32) -> String {
        match self.rng.u8(..6) {
            0..4 if depth > 0 => pick(self.rng, FLOATS).into(),
            _ if self.rng.bool() => pick(self.rng, FLOAT_LEAVES).into(),
            _ => pick(self.rng, &self.scope.floats).template,
        }
    }

    fn writable(&mut self, hole: char) -> String {
        let places = match hole {
            'p' => &self.scope.integers,
            'q' => &self.scope.floats,
            'r' => &self.scope.records,
            _ => panic!("no such hole: ${hole}"),
        };
        let places: Vec<_> = places
            .iter()
            .filter(|place| !(self.is_pure && place.is_global))
            .collect();
        pick(self.rng, &places).template.clone()
    }
}

impl Scope {
    fn add_record(&mut self, record: &str, is_global: bool) {
        let member = |name| Place::new(&format!("{record}.{name}"), is_global);
        self.integers
            .extend(INTEGER_MEMBERS.iter().copied().map(member));
        self.floats.push(member("ratio"));
        self.records.push(Place::new(record, is_global));
    }
}

impl Place {
    fn new(template: &str, is_global: bool) -> Self {
        Self {
            template: template.into(),
            is_global,
        }
    }
}
