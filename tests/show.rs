//! `cubeterm show` on the real binary.

mod support;

use std::fs;

use support::{Home, Pty};

const AFTER_R: &str = "UUFUUFUUFRRRRRRRRRFFDFFDFFDDDBDDBDDBLLLLLLLLLUBBUBBUBB";

/// What a command writes to a terminal with these variables.
fn in_terminal(home: &Home, args: &[&str], variables: &[(&str, &str)]) -> String {
    let script = ["-c", "\"$@\"; echo done; read line", "sh", support::BINARY];
    let mut command = home.program("sh", &[&script, args].concat());
    variables.iter().for_each(|(name, value)| command.env(name, value));
    let terminal = Pty::spawn(command);
    terminal.wait_for("done");
    String::from_utf8_lossy(&terminal.bytes()).into_owned()
}

#[test]
fn a_piped_picture_is_plain_ascii_with_every_sticker() {
    let picture = Home::cold().output(&["show", "R", "--view", "net"]);
    let rows = ["WWG", "WWG", "WWG", &"OOOGGYRRRWBB".repeat(3), "YYB", "YYB", "YYB"];
    assert_eq!(picture.replace(|c: char| !c.is_alphabetic(), ""), rows.concat());
    assert!(picture.is_ascii() && !picture.contains('\x1b'), "{picture}");
    let both = Home::cold().output(&["show", "R"]);
    assert_eq!(both.matches(char::is_alphabetic).count(), 54 + 27, "{both}");
}

#[test]
fn every_format_reads_back_as_the_same_cube() {
    let home = Home::cold();
    for format in ["facelets", "twd2", "BPC", "faceorder", "xuboss"] {
        let state = home.output(&["show", "R", "--to", format]);
        assert_eq!(home.output(&["show", state.trim(), "--to", "facelets"]).trim(), AFTER_R);
    }
}

#[test]
fn a_bad_line_is_told_in_its_place() {
    let home = Home::cold();
    let mut command = home.command(&["show", "--file", "-"]);
    let output = command.write_stdin("# cubes\nR\n\nR Q\x1b\nR\n").output().unwrap();
    let text = String::from_utf8(output.stdout).unwrap();
    let lines: Vec<&str> = text.lines().collect();
    assert_eq!((lines.len(), lines[0], lines[2]), (3, AFTER_R, AFTER_R), "{text}");
    assert!(lines[1].starts_with("error: line 4: ") && !text.contains('\x1b'), "{text}");
    assert_eq!(output.status.code(), Some(1));
}

#[test]
fn colours_follow_the_terminal() {
    let home = Home::cold();
    let shown = |variables: &[_]| in_terminal(&home, &["show", "R"], variables);
    let palette = shown(&[]);
    assert!(palette.contains("8;5;208") && palette.contains('▄'));
    let sixteen = shown(&[("TERM", "linux")]);
    assert!(sixteen.contains("105") && !sixteen.contains("8;5;") && sixteen.contains('O'));
    let plain = shown(&[("NO_COLOR", "1")]);
    assert!(plain.contains("| O  O  O |") && !plain.contains('\x1b'));
    let ascii = shown(&[("LC_ALL", "C")]);
    assert!(ascii.is_ascii() && ascii.contains("8;5;208"));
}

#[test]
fn a_theme_of_ones_own_is_used_and_a_broken_one_is_explained() {
    let home = Home::cold();
    let path = home.join("mine.toml");
    let args = ["show", "", "--theme", path.to_str().unwrap()];
    fs::write(&path, "[cube]\nred = '#ff0001'\n").unwrap();
    assert!(in_terminal(&home, &args, &[("COLORTERM", "truecolor")]).contains("8;2;255;0;1"));
    assert!(in_terminal(&home, &args, &[]).contains("8;5;196"));
    fs::write(&path, "[cube]\nred = 'rde'\n").unwrap();
    let output = home.command(&args).output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("mine.toml, line 2: invalid value"));
    assert_eq!(output.status.code(), Some(1));
}
