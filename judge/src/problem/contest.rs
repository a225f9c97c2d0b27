//! Finds the problems of a contest, in the folder that holds them.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::Cases;
use super::listing::entries;
use super::solutions::{is_helper, is_whole_problem, sources_in};

#[derive(Default)]
pub struct Contest {
    /// Each problem's folder or solution, in natural order.
    pub problems: Vec<PathBuf>,
    /// Sources that stand among such solutions, and have no cases.
    pub without_cases: Vec<PathBuf>,
}

impl Contest {
    /// It has no problems if `folder` is itself one.
    pub fn in_folder(folder: &Path) -> Self {
        if folder.join("cases").is_dir() {
            return Self::default();
        }
        let mut contest = Self::of_sources_in(folder);
        let is_a_problem = |it: &PathBuf| it.join("cases").is_dir() || is_whole_problem(it);
        let folders = entries(folder).into_iter().filter(|it| it.is_dir());
        contest.problems.extend(folders.filter(is_a_problem));
        alphanumeric_sort::sort_path_slice(&mut contest.problems);
        contest
    }

    /// Sources that all have the same cases are attempts at one problem.
    fn of_sources_in(folder: &Path) -> Self {
        let (mut contest, mut sets_of_cases) = (Self::default(), HashSet::new());
        for source in sources_in(folder).into_iter().filter(|it| !is_helper(it)) {
            match Cases::locate(None, Some(&source)).ok().filter(Cases::exist) {
                Some(cases) => {
                    let files = cases.listing().files.into_iter().map(|it| it.path);
                    sets_of_cases.insert(files.collect::<Vec<_>>());
                    contest.problems.push(source);
                }
                None => contest.without_cases.push(source),
            }
        }
        if sets_of_cases.len() > 1 { contest } else { Self::default() }
    }
}

/// The files whose change concerns `problem`, as far as they are known without reading any.
pub fn files_of(problem: &Path, solution: Option<&Path>) -> Vec<PathBuf> {
    let mut files = sources_in(problem);
    files.extend(solution.map(Into::into));
    let cases = match solution {
        Some(solution) => Cases::locate(None, Some(solution)).ok(),
        None => Some(Cases::in_folder(&problem.join("cases"))),
    };
    if let Some(cases) = cases {
        files.extend(cases.files());
        files.push(cases.helpers_file());
    }
    files
}

/// Whether `file` is an attempt at the problem in `folder`, and not one of its tools.
pub fn is_an_attempt(file: &Path, folder: &Path) -> bool {
    !is_helper(file) && sources_in(folder).iter().any(|it| it == file)
}
