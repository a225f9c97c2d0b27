//! The judge as its users meet it: the real binary, real compilers, real processes.

mod add;
mod builds;
mod case_files;
mod checkers;
mod cleanup;
mod companion;
mod contest_loop;
mod examples;
mod habits;
mod import;
mod languages;
mod limits;
mod new;
mod planted_bugs;
mod reports;
mod rgb_game;
mod stdio;
mod stress;
mod support;
