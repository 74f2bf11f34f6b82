//! `--help`, completions, man pages and colour.

use assert_cmd::Command;

use crate::support::Sandbox;

fn commands() -> Vec<String> {
    let help = Sandbox::new().run(&["--help"], "");
    let (_, listing) = help.text().split_once("Commands:\n").unwrap();
    let names = listing
        .lines()
        .map_while(|line| line.split_whitespace().next());
    names
        .filter(|&name| name != "help")
        .map(String::from)
        .collect()
}

#[test]
#[cfg(unix)]
fn every_command_has_examples_and_they_work() {
    let sandbox = Sandbox::new();
    for (name, content) in [
        ("main.c", include_str!("../../samples/main.c")),
        ("src/main.c", include_str!("../../samples/main.c")),
        ("calc.y", include_str!("../../samples/calc/calc.y")),
        ("calc.l", include_str!("../../samples/calc/calc.l")),
        ("input", include_str!("../../samples/calc/example.txt")),
        (
            "yaxx.toml",
            "[[rule]]\nid='a'\nlanguage='ansic'\npattern='gets($_)'\nmessage='b'",
        ),
        ("book.dtd", "<!ELEMENT book EMPTY>"),
    ] {
        sandbox.write(name, content);
    }
    for command in [String::new()].into_iter().chain(commands()) {
        let help = sandbox.shell(&format!("yaxx {command} --help"));
        let (_, examples) = help.text().split_once("Examples:\n").expect(&command);
        let examples: Vec<_> = examples
            .lines()
            .take_while(|line| !line.is_empty())
            .collect();
        assert!(!examples.is_empty(), "{command}");
        for example in examples {
            let run = sandbox.shell(example);
            assert_eq!(
                (run.status, run.errors()),
                (0, 0),
                "{example}: {}",
                run.stderr
            );
            assert!(!run.stderr.contains("warning"), "{example}: {}", run.stderr);
        }
    }
}

#[test]
fn every_command_is_completed_and_documented() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.run(&["man", "--out-dir", "man1"], "").status, 0);
    assert_eq!(
        sandbox.run(&["man"], "").text(),
        sandbox.read("man1/yaxx.1")
    );
    let shells = ["bash", "zsh", "fish", "powershell"];
    let scripts = shells.map(|shell| sandbox.run(&["completions", shell], ""));
    for command in commands() {
        assert!(
            scripts
                .iter()
                .all(|script| script.text().contains(&command))
        );
        assert!(
            sandbox
                .read(&format!("man1/yaxx-{command}.1"))
                .contains("Examples:")
        );
        let manual = include_str!("../../docs/usage.md");
        assert!(manual.contains(&format!("| `yaxx {command}")), "{command}");
    }
}

#[test]
fn no_color_turns_colour_off() {
    let calls: [&[&str]; 3] = [
        &["--help"],
        &["-g", "json"],
        &["query", "-g", "json", "//NUMBER"],
    ];
    for args in calls {
        let has_colour = |variables: &[(&str, &str)]| {
            let mut command = Command::new(env!("CARGO_BIN_EXE_yaxx"));
            command.env_remove("NO_COLOR").env_remove("CLICOLOR_FORCE");
            command.envs(variables.iter().copied()).args(args);
            let output = command.write_stdin("[1 2]").output().unwrap();
            [output.stdout, output.stderr].concat().contains(&0x1B)
        };
        assert!(!has_colour(&[]));
        assert!(has_colour(&[("CLICOLOR_FORCE", "1")]));
        assert!(!has_colour(&[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")]));
    }
}
