//! The course of a point, tick by tick: the toss, the strokes, and the call.

use super::computer::Computer;
use super::path::Path;
use super::strategy::Shot;
use super::view::View;
use super::{Call, Input, Match, Phase, Stage, StrokeRecord, TICK, human, launch};
use crate::Result;
use crate::physics::Motion;

/// Between points, s.
const PAUSE: f64 = 1.2;
/// The share of lost stamina that comes back in each pause.
const RECOVERY: f64 = 0.3;
/// A rally this long is abandoned as a let: players who never miss would play for ever.
const LONGEST_RALLY: usize = 300;
/// More lets in a row than this mean that no point will ever end.
const MOST_LETS: u32 = 8;

impl Match {
    /// Moves on by one [`TICK`].
    ///
    /// # Errors
    /// A ball that diverges, or that nobody can get into play.
    pub fn tick(&mut self, input: &Input) -> Result<()> {
        (self.ticks, self.stage_ticks) = (self.ticks + 1, self.stage_ticks + 1);
        let (waited, server) = (self.stage_ticks as f64 * TICK, self.score.server());
        let tosses = if self.human.is_some() && server == 0 {
            input.swing
        } else {
            waited > self.game.serve_delay
        };
        if let Some(human) = &mut self.human {
            human.read(input, self.launcher.settings().play.meter_rate);
        }
        match &self.stage {
            Stage::Ready if tosses => self.begin(Stage::Toss),
            Stage::Toss if waited >= self.game.toss_time() => self.serve(server)?,
            Stage::Rally(_) => self.rally(input)?,
            Stage::Over(..) if waited > PAUSE && self.score.winner().is_none() => {
                self.players
                    .iter_mut()
                    .for_each(|player| player.stamina += (1.0 - player.stamina) * RECOVERY);
                self.take_places();
                self.begin(Stage::Ready);
            }
            _ => {}
        }
        Ok(())
    }

    fn begin(&mut self, stage: Stage) {
        (self.stage, self.stage_ticks) = (stage, 0);
    }

    pub(super) fn take_places(&mut self) {
        let (server, service) = (self.score.server(), self.score.service());
        for (index, player) in self.players.iter_mut().enumerate() {
            (player.end, player.phase) = (self.score.end_of(index), Phase::Idle);
            player.position = self
                .game
                .starting_place(player.end, service, index == server);
        }
        self.computers.iter_mut().for_each(Computer::forget_point);
    }

    fn serve(&mut self, server: usize) -> Result<()> {
        let (player, service) = (self.players[server], self.score.service());
        let (shot, error) = match self.human.as_mut().filter(|_| server == 0) {
            Some(human) => human.serve(self.game, &player, service),
            None => self.computers[server].serve(self.game, &player, service, &mut self.random),
        };
        let ball = self.game.tossed(&player, self.game.toss_time());
        let meant = self.launcher.serve(&ball, &shot);
        self.rally = 0;
        let launch = launch::scattered(&meant, error, &mut self.random);
        self.hit(server, &shot, launch)
    }

    /// Sends the ball off on a new path.
    fn hit(&mut self, player: usize, shot: &Shot, launch: Motion) -> Result<()> {
        let service = (self.rally == 0).then(|| self.score.service());
        let path = Path::of(&self.launcher, &launch, service)?;
        self.rally += 1;
        let body = &mut self.players[player];
        self.strokes.push(StrokeRecord {
            t: self.ticks as f64 * TICK,
            point: self.statistics.points + 1,
            shot: self.rally,
            player,
            kind: shot.kind,
            intent: shot.intent,
            is_forehand: (launch.position.x - body.position.x) * -body.end >= 0.0,
            risk: shot.risk,
            stamina: body.stamina,
            launch,
            target: shot.target,
            landing: path.landing,
            call: path.call,
        });
        body.stamina = (body.stamina - self.launcher.settings().play.tiring).max(0.0);
        body.phase = Phase::ExecutingStroke;
        self.computers[player].recover(shot);
        self.computers[1 - player].await_ball(self.game, &mut self.random);
        self.begin(Stage::Rally(Box::new(path)));
        Ok(())
    }

    fn rally(&mut self, input: &Input) -> Result<()> {
        let (Stage::Rally(path), Some(last)) = (&self.stage, self.strokes.last()) else {
            return Ok(());
        };
        let (now, hitter, receiver) = (self.stage_ticks, last.player, 1 - last.player);
        let settings = self.launcher.settings();
        let mut blow = None;
        for index in [hitter, receiver] {
            let view = View {
                game: self.game,
                settings,
                path,
                now,
                own: self.players[index],
                opponent: self.players[1 - index],
                may_volley: self.rally > 1,
            };
            let (wish, phase) = match self.human.as_mut().filter(|_| index == 0) {
                Some(human) => {
                    blow = human
                        .play(&view, index == receiver, &self.launcher, &mut self.random)
                        .or(blow);
                    (human::step(input, &view), human.phase(index == receiver))
                }
                None if index == hitter => self.computers[index].after_stroke(&view),
                None => {
                    let (wish, phase, own) = self.computers[index].before_stroke(
                        &view,
                        &self.launcher,
                        &mut self.random,
                    );
                    blow = own;
                    (wish, phase)
                }
            };
            let player = &mut self.players[index];
            let stride = (self.game.within_bounds(wish, player.end) - player.position)
                .cap_magnitude(view.speed() * TICK);
            (player.position, player.phase) = (player.position + stride, phase);
            player.stamina = (player.stamina - stride.norm() * settings.play.tiring).max(0.0);
        }
        let (call, may_be_hit) = (path.call, path.may_be_hit(now, self.rally > 1));
        let is_dead = now >= path.dead;
        match blow {
            Some(_) if !may_be_hit => match call.when_volleyed(&self.game.court, &path.at(now)) {
                Call::Volleyed => self.end_point(Call::Volleyed, receiver),
                call => self.end_point(call, hitter),
            },
            Some((shot, launch)) => self.hit(receiver, &shot, launch),
            None if self.rally >= LONGEST_RALLY => self.end_point(Call::Let, hitter),
            None if call == Call::In
                && now >= path.bounce
                && self.score.is_expedited_return(self.rally) =>
            {
                self.end_point(Call::Expedited, hitter)
            }
            None if is_dead => {
                self.end_point(if call == Call::In { Call::Winner } else { call }, hitter)
            }
            None => Ok(()),
        }
    }

    /// Ends the rally with a `call` on the last stroke of `player`.
    fn end_point(&mut self, call: Call, player: usize) -> Result<()> {
        let is_serve = self.rally == 1 && call != Call::Volleyed;
        let call = if is_serve && call.is_fault() {
            self.score.fault()
        } else {
            call
        };
        let (point_winner, games) = (call.winner(player), self.score.games_won());
        if let Some(winner) = point_winner {
            self.score.award(winner, self.ticks as f64 * TICK);
        }
        self.lets_in_a_row = if call == Call::Let {
            self.lets_in_a_row + 1
        } else {
            0
        };
        if self.lets_in_a_row > MOST_LETS {
            return Err(crate::Error::Failed(format!(
                "over {MOST_LETS} rallies in a row had no result; give the players some `play.a.error_deg` and `play.b.error_deg`"
            )));
        }
        let first = self.strokes.len() - self.rally;
        if let Some(last) = self.strokes.last_mut().filter(|_| call != Call::Volleyed) {
            last.call = call;
        }
        self.statistics.note(
            &self.strokes[first..],
            call,
            player,
            self.score.games_won() != games,
        );
        self.last_call = Some((call, player));
        if let Stage::Rally(path) = std::mem::replace(&mut self.stage, Stage::Ready) {
            self.begin(Stage::Over(path, self.stage_ticks));
        }
        Ok(())
    }
}
