//! Scoring, the order of service and the change of ends: the ITF's Rules 5 to 7, 10 and 14, and
//! the ITTF's Laws 2.11 to 2.15. Players are 0 and 1.

use serde::Serialize;

use super::{Call, Service};

/// Expedite starts after this long in a game, s, unless this many points have been scored.
const EXPEDITE_TIME: f64 = 600.0;
const EXPEDITE_POINTS: u32 = 18;
/// The receiver's good returns that then win the point.
const EXPEDITE_RETURNS: usize = 13;

/// The score of a match.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Score {
    /// In the game that is being played.
    pub points: [u32; 2],
    /// In the set that is being played; always 0 in table tennis.
    pub games: [u32; 2],
    /// The games of each finished set, or in table tennis the points of each finished game.
    pub finished: Vec<[u32; 2]>,
    /// Whether the expedite system is in force.
    pub is_expedited: bool,
    #[serde(skip)]
    is_table: bool,
    /// Of those in `finished`.
    #[serde(skip)]
    needed: usize,
    /// In this game.
    #[serde(skip)]
    first_server: usize,
    #[serde(skip)]
    is_second_serve: bool,
    #[serde(skip)]
    have_changed_ends: bool,
    #[serde(skip)]
    games_won: [u32; 2],
    /// 1 if expedite began out of turn in this game.
    #[serde(skip)]
    opening_shift: usize,
    /// s
    #[serde(skip)]
    game_began: Option<f64>,
}

/// The player who has at least `target`, and leads by two.
fn leader(counts: [u32; 2], target: u32) -> Option<usize> {
    (0..2).find(|&player| counts[player] >= target && counts[player] >= counts[1 - player] + 2)
}

impl Score {
    /// At the start of a match of table tennis or of tennis.
    pub fn new(is_table: bool, best_of: u32, first_server: usize) -> Self {
        Self {
            points: [0; 2],
            games: [0; 2],
            finished: Vec::new(),
            is_expedited: false,
            is_table,
            needed: best_of as usize / 2 + 1,
            first_server,
            is_second_serve: false,
            have_changed_ends: false,
            games_won: [0; 2],
            game_began: None,
            opening_shift: 0,
        }
    }

    /// The start of another match, with the service going on in turn.
    pub(super) fn rematch(&self) -> Self {
        Self {
            needed: self.needed,
            ..Self::new(self.is_table, 1, self.first_server)
        }
    }

    /// In the whole match.
    pub fn games_won(&self) -> [u32; 2] {
        self.games_won
    }

    fn finished_won(&self, player: usize) -> usize {
        self.finished
            .iter()
            .filter(|counts| counts[player] > counts[1 - player])
            .count()
    }

    /// Of the match.
    pub fn winner(&self) -> Option<usize> {
        (0..2).find(|&player| self.finished_won(player) >= self.needed)
    }

    /// At six games all.
    pub fn is_tie_break(&self) -> bool {
        self.games == [6, 6]
    }

    fn played(&self) -> u32 {
        self.points[0] + self.points[1]
    }

    /// Of the next point.
    pub fn server(&self) -> usize {
        let played = self.played();
        let turns = match self.is_table {
            true if self.is_expedited || played >= 20 => played,
            true => played / 2,
            false if self.is_tie_break() => played.div_ceil(2),
            false => 0,
        };
        (self.first_server + self.opening_shift + turns as usize) % 2
    }

    /// The serve that is due.
    pub fn service(&self) -> Service {
        Service {
            from_right: self.played().is_multiple_of(2),
            is_second: self.is_second_serve,
        }
    }

    /// −1 if `player` is at the end with negative y, and 1 at the other.
    pub fn end_of(&self, player: usize) -> f64 {
        if (player == 0) == self.have_changed_ends {
            1.0
        } else {
            -1.0
        }
    }

    /// Takes a serve that missed, and says whether that loses the point.
    pub fn fault(&mut self) -> Call {
        if self.is_table || std::mem::replace(&mut self.is_second_serve, true) {
            Call::ServiceError
        } else {
            Call::Fault
        }
    }

    /// Whether a rally's `stroke`, counted from 1 for the serve, wins the point by landing.
    pub fn is_expedited_return(&self, stroke: usize) -> bool {
        self.is_expedited && stroke == 2 * EXPEDITE_RETURNS
    }

    /// Gives `player` the point that ended at the time `now`, s.
    pub fn award(&mut self, player: usize, now: f64) {
        let (began, server) = (*self.game_began.get_or_insert(now), self.server());
        self.points[player] += 1;
        self.is_second_serve = false;
        let target = if self.is_table {
            11
        } else if self.is_tie_break() {
            7
        } else {
            4
        };
        if leader(self.points, target).is_some() {
            return self.end_game(player);
        }
        if !self.is_table {
            self.have_changed_ends ^= self.is_tie_break() && self.played().is_multiple_of(6);
            return;
        }
        let is_last_possible = self.finished.len() == 2 * self.needed - 2;
        self.have_changed_ends ^=
            is_last_possible && self.points[player] == 5 && self.points[1 - player] < 5;
        if !self.is_expedited && now - began >= EXPEDITE_TIME && self.played() < EXPEDITE_POINTS {
            // The last rally's receiver serves next, and the service then goes point by point.
            self.is_expedited = true;
            self.opening_shift = (1 + server + self.first_server + self.played() as usize) % 2;
        }
    }

    fn end_game(&mut self, winner: usize) {
        self.games_won[winner] += 1;
        let (points, was_tie_break) = (std::mem::take(&mut self.points), self.is_tie_break());
        (self.first_server, self.game_began, self.opening_shift) = (1 - self.first_server, None, 0);
        if self.is_table {
            self.finished.push(points);
            self.have_changed_ends ^= true;
            return;
        }
        self.games[winner] += 1;
        self.have_changed_ends ^= (self.games[0] + self.games[1]) % 2 == 1;
        if was_tie_break || leader(self.games, 6).is_some() {
            self.finished.push(std::mem::take(&mut self.games));
        }
    }

    /// A player's points as the umpire calls them: 0, 15, 30, 40 and AD in a game of tennis.
    pub fn called_points(&self, player: usize) -> String {
        let (own, other) = (self.points[player], self.points[1 - player]);
        match own {
            _ if self.is_table || self.is_tie_break() => own.to_string(),
            0..=3 => ["0", "15", "30", "40"][own as usize].into(),
            _ => if own > other { "AD" } else { "40" }.into(),
        }
    }
}
