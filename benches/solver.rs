//! The solver beside the `min2phase` crate: same states, same run, every answer checked.
//!
//! `cargo bench --bench solver -- [--seed N] [process] [speed] [length] [proof]` prints the rows
//! of `docs/performance.md`. Tune with `--seed 1`, and keep the default seed for reporting.

mod measure;

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use cubeterm::cube::Cube;
use cubeterm::notation::Alg;
use cubeterm::solver::{SolveOptions, Solver};
use measure::{Program, Samples, peer_process, thread_time};

const REPORTING_SEED: &str = "2026";
const STATES: usize = 2000;
const TIMED_STATES: usize = 400;
const BATCH_STATES: usize = 10_000;
const SUPERFLIP: &str = "U R2 F B R B2 R U2 L B2 R U' D' R2 F R' L B2 U2 F2";
const HARD: &str = "F U' F2 D' B U R' F' L D' R' U' L U B' D2 R' F U2 D2";

fn main() -> Result<()> {
    measure::serve_as_peer();
    let mut args: Vec<String> = std::env::args().skip(1).filter(|arg| arg != "--bench").collect();
    let seed = match args.iter().position(|arg| arg == "--seed") {
        Some(at) => args.drain(at..args.len().min(at + 2)).nth(1).context("--seed needs N")?,
        None => REPORTING_SEED.into(),
    };
    let wants = |part: &str| args.is_empty() || args.iter().any(|arg| arg == part);
    let program = Program::in_new_home()?;
    let count = if wants("process") { BATCH_STATES } else { STATES }.to_string();
    let text = program.output(&["scramble", "--count", &count, "--seed", &seed])?;
    let scrambles: Vec<Alg> = text.lines().map(str::parse).collect::<Result<_, _>>()?;
    let cubes: Vec<Cube> = scrambles.iter().map(|moves| Cube::SOLVED.after(moves)).collect();

    println!("| Measure | cubeterm | min2phase | Ratio |\n|---|---|---|---|");
    // A child's peak memory counts its parent's, so this comes before any table is loaded.
    if wants("process") {
        whole_process(&program, &cubes[..60])?;
        batch(&program, &cubes)?;
    }
    let solver = Solver::with_cache(program.home().join("cache"));
    solver.prepare();
    if wants("speed") {
        [20, 21].into_iter().try_for_each(|length| race(&solver, &cubes[..STATES], length))?;
    }
    if wants("length") {
        [10, 100].into_iter().try_for_each(|ms| lengths(&solver, &cubes[..TIMED_STATES], ms))?;
    }
    if wants("proof") {
        proofs(&solver, &scrambles[..20])?;
    }
    Ok(())
}

/// The length of an answer that really solves the cube.
fn checked(cube: &Cube, answer: &str, most: usize) -> Result<usize> {
    let moves: Alg = answer.parse().with_context(|| format!("{cube} got {answer}"))?;
    ensure!(cube.after(&moves).is_solved() && moves.len() <= most, "{cube} got {answer}");
    Ok(moves.len())
}

fn compare(measure: &str, ours: f64, theirs: f64) {
    println!("| {measure} | {ours:.2} ms | {theirs:.2} ms | {:.1}× faster |", theirs / ours);
}

/// The two take turns in short runs, so that a change in the machine's speed falls on both.
fn race(solver: &Solver, cubes: &[Cube], length: u8) -> Result<()> {
    let options = SolveOptions::default().max_length(length.into()).threads(1);
    let (mut ours, mut theirs) = (Samples::default(), Samples::default());
    min2phase::solve(&cubes[0].to_string(), 21);
    for run in cubes.chunks(100) {
        for cube in run {
            let (answer, time) = thread_time(|| solver.solve(cube, &options));
            checked(cube, &answer?.to_string(), length.into())?;
            ours.add(time);
        }
        for cube in run {
            let facelets = cube.to_string();
            let (answer, time) = thread_time(|| min2phase::solve(&facelets, length));
            checked(cube, &answer, length.into())?;
            theirs.add(time);
        }
    }
    compare(&format!("To {length} moves or fewer, mean"), ours.mean(), theirs.mean());
    let measure = format!("To {length} moves or fewer, 99th percentile");
    compare(&measure, ours.percentile(99), theirs.percentile(99));
    Ok(())
}

fn lengths(solver: &Solver, cubes: &[Cube], milliseconds: u64) -> Result<()> {
    let options = SolveOptions::default().time(Duration::from_millis(milliseconds)).threads(1);
    let length = |cube| Ok(checked(cube, &solver.solve(cube, &options)?.to_string(), 20)? as f64);
    let lengths: Vec<f64> = cubes.iter().map(length).collect::<Result<_>>()?;
    let count = lengths.len() as f64;
    let mean = lengths.iter().sum::<f64>() / count;
    let error = lengths.iter().map(|length| (length - mean).powi(2)).sum::<f64>().sqrt() / count;
    println!("| Mean length after {milliseconds} ms | {mean:.2} ± {error:.2} | | |");
    Ok(())
}

fn proofs(solver: &Solver, scrambles: &[Alg]) -> Result<()> {
    let options = SolveOptions::default().time(Duration::MAX).threads(1);
    for length in [12, 15] {
        let mut times = Samples::default();
        for scramble in scrambles {
            let cube = Cube::SOLVED.after(scramble.get(..length).unwrap_or(scramble));
            let (solution, time) = thread_time(|| solver.solve(&cube, &options));
            let solution = solution?;
            checked(&cube, &solution.to_string(), length)?;
            ensure!(solution.is_optimal(), "{cube} got no proof");
            times.add(time);
        }
        let (count, slowest) = (scrambles.len(), times.percentile(100));
        println!(
            "| Proof for a {length}-move scramble, slowest of {count} | {slowest:.1} ms | | |"
        );
    }
    for (name, moves) in [("The superflip", SUPERFLIP), ("A hard 20-move state", HARD)] {
        let cube: Cube = moves.parse()?;
        let solution = solver.solve(&cube, &SolveOptions::default().threads(1))?;
        let length = checked(&cube, &solution.to_string(), 22)?;
        let time = solution.elapsed().as_millis();
        println!("| {name}, with the default time | {length} moves in {time} ms | | |");
    }
    Ok(())
}

fn whole_process(program: &Program, cubes: &[Cube]) -> Result<()> {
    let [mut ours, mut theirs, mut first] = <[Samples; 3]>::default();
    for (index, cube) in cubes.iter().enumerate() {
        let facelets = cube.to_string();
        let run = |mut command: Command, samples: &mut Samples| {
            let started = Instant::now();
            let answer = command.output()?.stdout;
            samples.add(started.elapsed());
            checked(cube, &String::from_utf8(answer)?, 20)
        };
        let args = ["solve", "--max-length", "20", &facelets];
        run(program.command(&args), &mut ours)?;
        run(peer_process(&facelets)?, &mut theirs)?;
        if index % 10 == 0 {
            run(Program::in_new_home()?.command(&args), &mut first)?;
        }
    }
    compare("One `solve --max-length 20`, whole process", ours.mean(), theirs.mean());
    println!("| The same with no cache yet | {:.0} ms | | |", first.mean());

    // The most is used while every table is being built.
    Program::in_new_home()?.output(&["solve", "--time", "200", &cubes[0].to_string()])?;
    println!("| Peak memory, building every table | {:.0} MB | | |", measure::children_peak_mb());
    Ok(())
}

fn batch(program: &Program, cubes: &[Cube]) -> Result<()> {
    let (input, output) = (program.home().join("cubes.txt"), program.home().join("answers.txt"));
    std::fs::write(&input, cubes.iter().map(|cube| format!("{cube}\n")).collect::<String>())?;
    let mut times = <[Samples; 2]>::default();
    for _ in 0..3 {
        for (threads, times) in ["1", "2"].into_iter().zip(&mut times) {
            let mut command =
                program.command(&["solve", "--max-length", "20", "--threads", threads]);
            command.arg("--file").arg(&input).stderr(Stdio::null());
            command.stdout(std::fs::File::create(&output)?);
            let started = Instant::now();
            ensure!(command.status()?.success(), "the batch failed");
            times.add(started.elapsed());
            let answers = std::fs::read_to_string(&output)?;
            ensure!(answers.lines().count() == cubes.len(), "answers are missing");
            for (cube, answer) in cubes.iter().zip(answers.lines()) {
                checked(cube, answer, 20)?;
            }
        }
    }
    let [one, two] = times.map(|times| times.percentile(50) / 1000.0);
    let (count, ratio) = (cubes.len(), one / two);
    println!(
        "| A file of {count} on one thread, and on two | {one:.2} s, {two:.2} s | | {ratio:.2}× faster |"
    );
    Ok(())
}
