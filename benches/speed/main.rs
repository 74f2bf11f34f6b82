//! `cargo bench [-- PART...]`: yaxx against its peers, on generated input.
//! Needs bison, flex, cc, xmllint and GNU time.

mod inputs;
mod measure;

use inputs::Generator;
use measure::Bench;

const MB: usize = 1_000_000;

type Part = fn(&Bench);

fn main() {
    let parts: [(&str, Part); 5] = [
        ("race", race),
        ("start", start),
        ("memory", memory),
        ("jobs", jobs),
        ("growth", growth),
    ];
    let wanted: Vec<_> = std::env::args()
        .skip(1)
        .filter(|argument| !argument.starts_with('-'))
        .collect();
    let bench = Bench::new();
    bench.write("ladder.y", include_str!("grammars/ladder.y"));
    bench.write("ladder.l", include_str!("grammars/ladder.l"));
    bench.write("fork.y", include_str!("grammars/fork.y"));
    for (name, part) in parts {
        if wanted.is_empty() || wanted.iter().any(|wanted| wanted == name) {
            println!("{name}");
            part(&bench);
        }
    }
}

fn race(bench: &Bench) {
    bench.write("counting.l", include_str!("grammars/counting.l"));
    bench.write("input", &inputs::ladder(20 * MB));
    bench.run("bison -d -o parser.c ladder.y");
    for (actions, scanner) in [("plain", "ladder.l"), ("typical", "counting.l")] {
        bench.run(&format!("flex -8 -o scanner.c {scanner}"));
        bench.run("cc -O2 parser.c scanner.c -o peer");
        for jobs in 1..=2 {
            let ours = format!("yaxx -j{jobs} -g ladder.y -l {scanner} input");
            let ratio = bench.ratio(&ours, "env ./peer < input", 9);
            println!(
                "  {actions} actions, -j{jobs}: {ratio:.2} x the time of a compiled recogniser"
            );
        }
    }
}

fn start(bench: &Bench) {
    let lines = [
        ("c", "int x;"),
        ("csv", "a,b"),
        ("f", "      END"),
        ("java", "class A {}"),
        ("json", "[1]"),
        ("sql", "SELECT 1;"),
        ("xml", "<a/>"),
    ];
    bench.write("line.xml", "<a/>\n");
    for (extension, line) in lines {
        bench.write(&format!("line.{extension}"), &format!("{line}\n"));
        let ratio = bench.ratio(
            &format!("yaxx line.{extension}"),
            "xmllint --noout line.xml",
            101,
        );
        println!("  one line of .{extension}: {ratio:.2} x xmllint");
    }
}

fn memory(bench: &Bench) {
    let languages: [(&str, Generator, &str); 4] = [
        ("ansic", inputs::c, "full"),
        ("csv", inputs::csv, "full"),
        ("csv", inputs::csv, "flat"),
        ("sql", inputs::sql, "flat"),
    ];
    for (grammar, generate, shape) in languages {
        bench.write("input", &generate(100 * MB));
        let peak = bench.megabytes(&format!("yaxx -g {grammar} --shape {shape} < input"));
        println!("  100 MB of {grammar}, {shape}: {peak:.0} MB at most");
    }
    bench.write("input", &inputs::csv(100 * MB));
    let peak = bench.megabytes("yaxx query -g csv count(//record) input");
    println!("  a query of 100 MB of csv: {peak:.0} MB at most");
}

fn jobs(bench: &Bench) {
    let text = inputs::c(50_000);
    (0..400).for_each(|number| bench.write(&format!("many/{number}.c"), &text));
    let ratio = bench.ratio("yaxx check --jobs 1 many", "yaxx check --jobs 2 many", 3);
    println!("  400 files: two jobs are {ratio:.2} x as fast as one");
}

fn growth(bench: &Bench) {
    let cases: [(&str, Generator, &str); 5] = [
        ("a long list", inputs::ladder, "-g ladder.y"),
        ("deep nesting", inputs::nested, "-g ladder.y"),
        ("one token", inputs::one_token, "-g ladder.y"),
        ("many errors", inputs::errors, "-g ladder.y --recover"),
        ("GLR", inputs::forks, "-g fork.y -l ladder.l"),
    ];
    for (name, generate, options) in cases {
        bench.write("small", &generate(2 * MB));
        bench.write("large", &generate(20 * MB));
        let ratio = bench.ratio(
            &format!("yaxx {options} large"),
            &format!("yaxx {options} small"),
            5,
        );
        println!("  {name}: 20 MB takes {ratio:.1} x as long as 2 MB");
    }
}
