//! The N×N×N Rubik's cube, as stickers.
//!
//! Each sticker is a point in space, and a move turns the points in some layers about an axis. The
//! origin is the cube's centre, x points right, y up and z to the front. A sticker is 2 units wide,
//! so that every sticker's centre has whole coordinates.
//!
//! The board has a row for each face, in the order of Kociemba's facelet strings. A face's stickers
//! are listed row by row, as they lie in this net:
//!
//! ```text
//!     U
//!   L F R B
//!     D
//! ```

use std::array;
use std::ops::RangeInclusive;

use crate::error::Result;
use crate::puzzle::builder::PuzzleBuilder;
use crate::puzzle::derived::Role;

type Vector = [i32; 3];

const RIGHT: Vector = [1, 0, 0];
const LEFT: Vector = [-1, 0, 0];
const UP: Vector = [0, 1, 0];
const DOWN: Vector = [0, -1, 0];
const FRONT: Vector = [0, 0, 1];
const BACK: Vector = [0, 0, -1];

struct Face {
    name: &'static str,
    /// The direction in which it faces.
    normal: Vector,
    /// The direction in which each of its rows runs.
    across: Vector,
    /// Its column and row in the net.
    in_net: [usize; 2],
    colour: &'static str,
}

#[rustfmt::skip]
const FACES: [Face; 6] = [
    Face { name: "U", normal: UP,    across: RIGHT, in_net: [1, 0], colour: "white" },
    Face { name: "R", normal: RIGHT, across: BACK,  in_net: [2, 1], colour: "red" },
    Face { name: "F", normal: FRONT, across: RIGHT, in_net: [1, 1], colour: "green" },
    Face { name: "D", normal: DOWN,  across: RIGHT, in_net: [1, 2], colour: "yellow" },
    Face { name: "L", normal: LEFT,  across: FRONT, in_net: [0, 1], colour: "orange" },
    Face { name: "B", normal: BACK,  across: LEFT,  in_net: [3, 1], colour: "blue" },
];

/// The space between two faces in the net, in stickers.
const NET_GAP: f64 = 0.4;

pub(super) fn cube(size: usize) -> Result<PuzzleBuilder> {
    let rows = FACES.map(|face| vec![face.name; size * size]);
    let mut builder = PuzzleBuilder::from_named_rows(&rows)?;
    builder.name_moves_as_cubers_do();

    let cube = Cube::new(size);
    cube.define_outer_blocks(&mut builder)?;
    cube.define_rotations(&mut builder)?;
    cube.define_middle_slices(&mut builder)?;
    cube.define_other_names(&mut builder)?;

    builder.places(&net(size))?;
    for face in &FACES {
        builder.colour(face.name, face.colour)?;
    }
    Ok(builder)
}

fn net(size: usize) -> Vec<[f64; 2]> {
    let mut places = Vec::new();
    for face in &FACES {
        let [left, top] = face.in_net.map(|at| at as f64 * (size as f64 + NET_GAP));
        for sticker in 0..size * size {
            let (row, column) = (sticker / size, sticker % size);
            places.push([left + column as f64, top + row as f64]);
        }
    }
    places
}

struct Cube {
    size: i32,
    /// The centre of the sticker in each cell.
    stickers: Vec<Vector>,
}

impl Cube {
    fn new(size: usize) -> Self {
        let size = size as i32;
        let offsets = || (1 - size..size).step_by(2);
        let mut stickers = Vec::new();
        for Face { normal, across, .. } in FACES {
            let down = cross(across, normal);
            for row in offsets() {
                for column in offsets() {
                    stickers.push(array::from_fn(|i| {
                        size * normal[i] + row * down[i] + column * across[i]
                    }));
                }
            }
        }
        Self { size, stickers }
    }

    /// The gather that turns some layers clockwise, as seen from the face that `axis` points to.
    /// That face is in layer 1.
    fn turn(&self, axis: Vector, layers: RangeInclusive<i32>) -> Vec<usize> {
        let mut gather = Vec::new();
        for (cell, &sticker) in self.stickers.iter().enumerate() {
            // The stickers of the near face and of the far one lie just outside their layers.
            let layer = ((self.size + 1 - dot(sticker, axis)) / 2).clamp(1, self.size);
            gather.push(if layers.contains(&layer) {
                self.cell_at(turned_anticlockwise(sticker, axis))
            } else {
                cell
            });
        }
        gather
    }

    fn cell_at(&self, point: Vector) -> usize {
        let cell = self.stickers.iter().position(|&sticker| sticker == point);
        cell.expect("a quarter turn takes each sticker to another's place")
    }

    /// `R`, `Rw`, `3Rw` and so on, up to the whole cube.
    fn define_outer_blocks(&self, builder: &mut PuzzleBuilder) -> Result<()> {
        for depth in 1..=self.size {
            for (index, Face { name, normal, .. }) in FACES.iter().enumerate() {
                let name = match depth {
                    1 => name.to_string(),
                    2 => format!("{name}w"),
                    _ => format!("{depth}{name}w"),
                };
                // Up to a rotation, a block turns as the rest of the cube does, so only the smaller
                // of the two is searched. Of two halves, that on the side of U, R or F is.
                let is_first_half = 2 * depth == self.size && index < 3;
                let role = if 2 * depth < self.size || is_first_half {
                    Role::Searched
                } else {
                    Role::Unsearched
                };
                builder.define(&name, &self.turn(*normal, 1..=depth), role)?;
            }
        }
        Ok(())
    }

    fn define_rotations(&self, builder: &mut PuzzleBuilder) -> Result<()> {
        builder.add_rotation("x", &self.turn(RIGHT, 1..=self.size))?;
        builder.add_rotation("y", &self.turn(UP, 1..=self.size))?;
        // The first two already make all 24 orientations.
        builder.define("z", &self.turn(FRONT, 1..=self.size), Role::Unsearched)
    }

    /// `M`, `E` and `S` turn the middle layer, and `m`, `e` and `s` all the inner layers.
    fn define_middle_slices(&self, builder: &mut PuzzleBuilder) -> Result<()> {
        for (name, axis) in [("M", LEFT), ("E", DOWN), ("S", FRONT)] {
            if self.size % 2 == 1 {
                let middle = (self.size + 1) / 2;
                builder.define(name, &self.turn(axis, middle..=middle), Role::Unsearched)?;
            }
            if self.size > 2 {
                let inner = self.turn(axis, 2..=self.size - 1);
                builder.define(&name.to_lowercase(), &inner, Role::Unsearched)?;
            }
        }
        Ok(())
    }

    /// The rest of SiGN notation, which can name any run of layers.
    fn define_other_names(&self, builder: &mut PuzzleBuilder) -> Result<()> {
        for Face { name, normal, .. } in FACES {
            let lower = name.to_lowercase();
            let mut define = |name: String, layers| {
                builder.define(&name, &self.turn(normal, layers), Role::Unsearched)
            };
            define(lower.clone(), 1..=2)?;
            define(format!("{name}v"), 1..=self.size)?;
            // The outer blocks of these depths are defined without their numbers.
            define(format!("1{name}w"), 1..=1)?;
            define(format!("2{name}w"), 1..=2)?;
            for last in 1..=self.size {
                define(format!("{last}{name}"), last..=last)?;
                define(format!("{last}{lower}"), 1..=last)?;
                for first in 1..last {
                    define(format!("{first}-{last}{name}"), first..=last)?;
                    define(format!("{first}-{last}{name}w"), first..=last)?;
                    define(format!("{first}-{last}{lower}"), first..=last)?;
                }
            }
        }
        Ok(())
    }
}

/// A quarter turn about a unit vector, by Rodrigues' rotation formula.
fn turned_anticlockwise(point: Vector, axis: Vector) -> Vector {
    let (along, around) = (dot(point, axis), cross(axis, point));
    array::from_fn(|i| along * axis[i] + around[i])
}

fn dot(a: Vector, b: Vector) -> i32 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

fn cross(a: Vector, b: Vector) -> Vector {
    [
        a[1] * b[2] - a[2] * b[1],
        a[2] * b[0] - a[0] * b[2],
        a[0] * b[1] - a[1] * b[0],
    ]
}
