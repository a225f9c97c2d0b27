// Follows every possible draw, keeping all the jars that luck could have led to.
use std::collections::BTreeSet;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Jar {
    blue: i32,
    red: i32,
}

impl Jar {
    fn after_one_draw(self) -> impl Iterator<Item = Jar> {
        [(2, 0), (1, 1), (0, 2)].into_iter().filter_map(move |(blues_drawn, reds_drawn)| {
            let (blue, red) = (self.blue - blues_drawn, self.red - reds_drawn);
            if blue < 0 || red < 0 {
                None
            } else if blues_drawn == reds_drawn {
                Some(Jar { blue: blue + 1, red })
            } else {
                Some(Jar { blue, red: red + 1 })
            }
        })
    }
}

pub struct MarbleJar;

impl MarbleJar {
    pub fn last_marble(blue: i32, red: i32) -> String {
        let mut jars = BTreeSet::from([Jar { blue, red }]);
        let mut draws = 0;
        while jars.iter().any(|jar| jar.blue + jar.red > 1) {
            jars = jars.into_iter().flat_map(Jar::after_one_draw).collect();
            draws += 1;
        }
        // If luck mattered, the answer would show it.
        let colours: Vec<&str> =
            jars.iter().map(|jar| if jar.blue == 1 { "blue" } else { "red" }).collect();
        format!("{} {draws}", colours.join(" or "))
    }
}
