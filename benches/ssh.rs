//! The spacebar timer's error through a real OpenSSH server on loopback, behind a relay that adds
//! delay and jitter. It needs `openssh-server`: `cargo bench --bench ssh`.

#![allow(clippy::unwrap_used)]

#[path = "../tests/support/sshd.rs"]
mod sshd;
#[path = "../tests/support/mod.rs"]
mod support;

use std::io::{Read, Write};
use std::net::{Ipv4Addr, Shutdown, TcpListener, TcpStream};
use std::sync::mpsc;
use std::thread::{self, sleep};
use std::time::{Duration, Instant};

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use support::{Home, Pty};

const SOLVES: usize = 40;
const REPEAT_MS: u64 = 40;
const SPACE_DOWN: &str = "\x1b[32;1:1u";
const SPACE_UP: &str = "\x1b[32;1:3u";

/// Each packet waits `delay_ms` and a uniformly random part of `jitter_ms`, and keeps its place.
#[derive(Clone, Copy)]
struct Link {
    delay_ms: u64,
    jitter_ms: u64,
}

impl Link {
    /// A port that carries one connection to the server.
    fn relay_to(self, server_port: u16) -> u16 {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
        let port = listener.local_addr().unwrap().port();
        thread::spawn(move || {
            let client = listener.accept().unwrap().0;
            let server = TcpStream::connect((Ipv4Addr::LOCALHOST, server_port)).unwrap();
            self.carry(client.try_clone().unwrap(), server.try_clone().unwrap());
            self.carry(server, client);
        });
        port
    }

    fn carry(self, mut from: TcpStream, mut to: TcpStream) {
        to.set_nodelay(true).unwrap();
        let (sender, packets) = mpsc::channel();
        thread::spawn(move || {
            let (mut rng, mut packet) = (ChaCha8Rng::seed_from_u64(1), vec![0; 1 << 16]);
            while let Ok(count @ 1..) = from.read(&mut packet) {
                let wait = self.delay_ms * 1000 + rng.random_range(0..=self.jitter_ms * 1000);
                let _ = sender
                    .send((Instant::now() + Duration::from_micros(wait), packet[..count].to_vec()));
            }
        });
        thread::spawn(move || {
            for (due, packet) in packets {
                sleep(due - Instant::now());
                let _ = to.write_all(&packet);
            }
            let _ = to.shutdown(Shutdown::Both);
        });
    }
}

/// One solve, and its true length: from letting go of Space to the stopping key.
fn solve(app: &mut Pty, has_releases: bool, rng: &mut ChaCha8Rng) -> Duration {
    if has_releases {
        app.send(SPACE_DOWN);
        sleep(Duration::from_millis(700));
        app.send(SPACE_UP);
    } else {
        app.hold(" ", 10);
        sleep(Duration::from_micros(rng.random_range(0..REPEAT_MS * 1000)));
    }
    let start = Instant::now();
    sleep(Duration::from_millis(rng.random_range(1000..1200)));
    app.send(if has_releases { SPACE_DOWN } else { "x" });
    let length = start.elapsed();
    sleep(Duration::from_millis(100));
    app.send(if has_releases { SPACE_UP } else { "" });
    sleep(Duration::from_millis(1100));
    length
}

/// Recorded minus true time for each solve, in milliseconds, in order of size.
fn errors(link: Link, has_releases: bool) -> Vec<f64> {
    let home = Home::new();
    let server = sshd::Sshd::start(&home);
    let mut app =
        sshd::ssh(&home, link.relay_to(server.port), &sshd::app_command(&["--tab", "timer"]));
    app.wait_for("release to start");
    sleep(Duration::from_secs(5));
    let mut rng = ChaCha8Rng::seed_from_u64(2);
    let truths: Vec<_> = (0..SOLVES).map(|_| solve(&mut app, has_releases, &mut rng)).collect();
    app.quit();

    let export: serde_json::Value = serde_json::from_str(&home.output(&["export"])).unwrap();
    let solves = export["session1"].as_array().unwrap();
    assert_eq!(solves.len(), SOLVES, "a solve was missed or doubled");
    let error = |(solve, truth): (&serde_json::Value, Duration)| {
        solve[0][1].as_f64().unwrap() - truth.as_secs_f64() * 1000.0
    };
    let mut errors: Vec<f64> = solves.iter().zip(truths).map(error).collect();
    errors.sort_by(f64::total_cmp);
    errors
}

fn summary(errors: &[f64]) -> String {
    let mean = errors.iter().sum::<f64>() / errors.len() as f64;
    format!("{mean:+.0} ms ({:+.0} to {:+.0})", errors[0], errors[errors.len() - 1])
}

fn main() {
    let links = [(0, 0), (100, 0), (20, 10), (50, 30), (100, 80)];
    // The runs mostly sleep, so they share the time.
    let runs = links.map(|(delay_ms, jitter_ms)| {
        let link = Link { delay_ms, jitter_ms };
        (link, [false, true].map(|has_releases| thread::spawn(move || errors(link, has_releases))))
    });
    println!("Mean error (lowest to highest) of {SOLVES} solves\n");
    println!("| One-way delay | Jitter | By key repeat | With key releases |\n|---|---|---|---|");
    for (link, both) in runs {
        let [repeats, releases] = both.map(|run| summary(&run.join().unwrap()));
        println!("| {} ms | 0 to {} ms | {repeats} | {releases} |", link.delay_ms, link.jitter_ms);
    }
}
