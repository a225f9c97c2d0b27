//! The judge as its users meet it: the real binary, real compilers, real processes.

mod support;

mod companion;
mod import;

mod add;
mod case_files;
mod reports;
mod rgb_game;

mod builds;
mod cleanup;
mod contest_loop;
mod limits;

mod checkers;
mod habits;
mod languages;
mod new;
mod stdio;

mod examples;
mod planted_bugs;
mod stress;
