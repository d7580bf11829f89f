//! The rules of tennis and table tennis.

use kicklab::Vec3;
use kicklab::play::{Call, Score, Service};
use kicklab::record::Progress;
use kicklab::sport::Outcome;
use kicklab::sport::venue::court::Court;

use crate::play::new_match;

/// Gives a point for each letter, to A or B.
fn award(score: &mut Score, points: &str) {
    points
        .chars()
        .for_each(|letter| score.award(usize::from(letter == 'B'), 0.0));
}

fn after(is_table: bool, best_of: u32, points: &str) -> Score {
    let mut score = Score::new(is_table, best_of, 0);
    award(&mut score, points);
    score
}

/// What `read` gives before each of the `points`.
fn before_each(mut score: Score, points: &str, read: fn(&Score) -> bool) -> String {
    let next = |letter: char| {
        let seen = if read(&score) { '1' } else { '0' };
        award(&mut score, &letter.to_string());
        seen
    };
    points.chars().map(next).collect()
}

fn server(score: &Score) -> bool {
    score.server() == 1
}

fn has_changed_ends(score: &Score) -> bool {
    score.end_of(0) > 0.0 && score.end_of(1) < 0.0
}

#[test]
fn a_tennis_game_goes_through_deuce_and_advantage() {
    for (points, called) in [
        ("AB", ["15", "15"]),
        ("AAB", ["30", "15"]),
        ("AAABBB", ["40", "40"]),
        ("AAABBBB", ["40", "AD"]),
        ("AAABBBBA", ["40", "40"]),
    ] {
        assert_eq!(
            [0, 1].map(|player| after(false, 3, points).called_points(player)),
            called
        );
    }
    assert_eq!(after(false, 3, "AAABBBBABB").games, [0, 1]);
}

#[test]
fn a_set_takes_six_games_by_two_or_a_tie_break() {
    assert_eq!(after(false, 3, &"AAAA".repeat(6)).finished, [[6, 0]]);
    let five_all = "AAAABBBB".repeat(5);
    assert_eq!(after(false, 3, &format!("{five_all}AAAA")).games, [6, 5]);
    assert_eq!(
        after(false, 3, &format!("{five_all}AAAAAAAA")).finished,
        [[7, 5]]
    );
    let mut score = after(false, 1, &format!("{five_all}AAAABBBB{}A", "AB".repeat(6)));
    assert!(score.is_tie_break() && score.points == [7, 6] && score.winner().is_none());
    award(&mut score, "A");
    assert_eq!(
        (&score.finished[..], score.winner()),
        (&[[7, 6]][..], Some(0))
    );
}

#[test]
fn tennis_service_and_ends_change_as_the_rules_say() {
    assert_eq!(
        before_each(after(false, 3, ""), &"A".repeat(17), server),
        "00001111000011110"
    );
    assert_eq!(
        before_each(after(false, 3, ""), &"A".repeat(17), has_changed_ends),
        "00001111111100000"
    );
    assert_eq!(
        before_each(after(false, 3, ""), "ABAB", |score| score
            .service()
            .from_right),
        "1010"
    );
    let tie_break = after(false, 3, &"AAAABBBB".repeat(6));
    // Whoever served first in the tie-break receives in the next set.
    assert_eq!(
        before_each(tie_break.clone(), "ABABABAAAAA", server),
        "01100110011"
    );
    assert_eq!(
        before_each(tie_break, "ABABABAAAA", has_changed_ends),
        "0000001111"
    );
}

#[test]
fn tennis_has_two_serves_and_table_tennis_one() {
    let mut score = after(false, 3, "");
    assert_eq!(
        [score.fault(), score.fault()],
        [Call::Fault, Call::ServiceError]
    );
    award(&mut score, "B");
    assert!(!score.service().is_second);
    assert_eq!(after(true, 3, "").fault(), Call::ServiceError);
    assert_eq!(
        [
            Call::Let,
            Call::Fault,
            Call::ServiceError,
            Call::Volleyed,
            Call::Winner
        ]
        .map(|call| call.winner(0)),
        [None, None, Some(1), Some(1), Some(0)]
    );
}

#[test]
fn a_serve_must_find_its_box_and_is_a_let_off_the_net() {
    let service = Some(Service {
        from_right: true,
        is_second: false,
    });
    let tennis = |x, y, touched_net, service| {
        Call::of(
            &Court::TENNIS,
            Vec3::new(1.0, -12.0, 2.7),
            Some(Outcome::In),
            Some(Vec3::new(x, y, 0.03)),
            touched_net,
            service,
        )
    };
    assert_eq!(
        [
            tennis(-2.0, 6.3, false, service),
            tennis(2.0, 6.3, false, service),
            tennis(-2.0, 6.5, false, service)
        ],
        [Call::In, Call::Out, Call::Out]
    );
    assert_eq!(
        [
            tennis(-2.0, 3.0, true, service),
            tennis(2.0, 3.0, true, service),
            tennis(2.0, 9.0, true, None)
        ],
        [Call::Let, Call::Out, Call::In]
    );
    // The centre line is 5 cm wide, and in both boxes.
    assert_eq!(
        [0.007, 0.024, 0.026].map(|x| tennis(x, 5.0, false, service)),
        [Call::In, Call::In, Call::Out]
    );
    let table = |outcome, service| {
        Call::of(
            &Court::TABLE_TENNIS,
            -Vec3::y(),
            Some(outcome),
            Some(Vec3::y()),
            outcome == Outcome::Let,
            service,
        )
    };
    assert_eq!(
        [
            table(Outcome::Serve, service),
            table(Outcome::Let, service),
            table(Outcome::In, service),
            table(Outcome::Serve, None)
        ],
        [Call::In, Call::Let, Call::Out, Call::Out]
    );
}

#[test]
fn a_table_tennis_game_goes_to_eleven_by_two_with_the_service_in_pairs_until_ten_all() {
    assert_eq!(
        after(true, 3, &("B".repeat(9) + &"A".repeat(11))).finished,
        [[11, 9]]
    );
    assert_eq!(
        after(true, 3, &("AB".repeat(11) + "BB")).finished,
        [[11, 13]]
    );
    assert_eq!(
        before_each(after(true, 3, ""), &("AB".repeat(11) + "AAAAA"), server),
        "001100110011001100110101110"
    );
}

#[test]
fn table_tennis_ends_change_after_each_game_and_at_five_in_the_last() {
    assert_eq!(
        before_each(
            after(true, 3, &"A".repeat(10)),
            "ABBBBBBB",
            has_changed_ends
        ),
        "01111111"
    );
    assert_eq!(
        before_each(
            after(true, 3, &("A".repeat(11) + &"B".repeat(11))),
            "AAAAABBBBBB",
            has_changed_ends
        ),
        "00000111111"
    );
}

#[test]
fn expedite_comes_after_ten_minutes_unless_eighteen_points_have_been_scored() {
    for (points, comes) in [(4, true), (16, true), (17, false)] {
        let mut score = after(true, 3, &"AB".repeat(9)[..points]);
        score.award(0, 599.0);
        assert!(!score.is_expedited);
        let mut score = after(true, 3, &"AB".repeat(9)[..points]);
        let last_server = score.server();
        score.award(0, 600.0);
        assert_eq!(
            (
                score.is_expedited,
                score.is_expedited_return(26),
                score.is_expedited_return(24)
            ),
            (comes, comes, false)
        );
        if comes {
            assert_eq!(
                before_each(score, "BAB", server),
                if last_server == 0 { "101" } else { "010" }
            );
        }
    }
    // Players who hardly miss run into it, and then no rally is longer than the thirteenth return.
    let mut steady = new_match(
        "table-tennis",
        "play.a.error_deg=0.9 play.b.error_deg=0.9 play.a.style=defensive play.b.style=defensive play.best_of=1",
    );
    steady.play(None, &Progress::default()).unwrap();
    let expedited: Vec<_> = steady
        .strokes()
        .iter()
        .skip_while(|stroke| stroke.call != Call::Expedited)
        .collect();
    assert!(!expedited.is_empty() && expedited.iter().all(|stroke| stroke.shot <= 26));
}
