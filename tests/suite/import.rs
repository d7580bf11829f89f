//! Tracks as people save them.

use kicklab::Vec3;
use kicklab::record::import::{Measured, Start, Track};

use crate::support::*;

fn track(text: &str) -> Track {
    match Measured::parse(text) {
        Ok(Measured::Track(track)) => track,
        other => panic!("{text}: {other:?}"),
    }
}

#[test]
fn each_way_of_saving_a_track_gives_the_clean_one() {
    for text in [
        "t,x,y\n0,1.5,2\n0.04,1.75,2.25\n0.1,2,2.5\n",
        "mass A\nt\tx\ty\tv_{x}\n0.000E0\t1.5\t2\t\n4.000E-2\t1.75\t2.25\t6\n0.1\t2\t2.5\t\n",
        "Y;X;Time\r\n2;1,5;0\r\n;;\r\n2,25;1,75;0,04\r\n;1,8;0,08\r\n2,5;2;0,1\r\n",
        "Time (ms),Trajectory 1/0/X (cm),Trajectory 1/0/Y (cm)\n0,150,200\n40,175,225\n100,200,250\n",
        "\"t [s]\",\"x [mm]\",\"y [mm]\"\n\"0\",\"1500\",\"2000\"\n\"0,04\",\"1750\",\"2250\"\n\"0,1\",\"2000\",\"2500\"\n",
        "My kick, 3 May\n\nframe,t_s,PosX,PosY\n3,0.1,2,2.5\n1,0,1.5,2\n2,0.04,1.75,2.25\n4,0.2,NaN,NaN\n",
        "t,x,y\nms,cm,cm\n0,150,200\n40,175,225\n100,200,250\n",
        "#Kinovea\n#T X Y\n0:00.00 1.5 2\n0:00.04  1.75 2.25\n0:00.10 2 2.5\n",
        "0;1,5;2\n0,04;1,75;2,25\n0,1;2;2,5\n",
        "0,1.5,2\n0.04,1.75,2.25\n0.1,2,2.5",
        "t,y,z\n0,1.5,2\n0.04,1.75,2.25\n0.1,2,2.5\n",
    ] {
        let read = track(text);
        assert!(read.is_flat && read.samples.len() == 3, "{text}");
        for (sample, [t, y, z]) in
            read.samples
                .iter()
                .zip([[0.0, 1.5, 2.0], [0.04, 1.75, 2.25], [0.1, 2.0, 2.5]])
        {
            assert_near(
                (sample.t - t).abs() + (sample.position - Vec3::new(0.0, y, z)).norm(),
                0.0,
                1e-12,
            );
        }
    }
    for text in [
        "z,t,y,x,contact_x\n3,0.5,2,1,9\n4,0.6,2,1,9\n",
        "0.5;1;2;3\n0.6;1;2;4\n",
    ] {
        assert_eq!(
            (track(text).is_flat, track(text).samples[0].position),
            (false, Vec3::new(1.0, 2.0, 3.0))
        );
    }
}

#[test]
fn an_ambiguous_track_is_refused_with_the_cause() {
    for (text, cause) in [
        ("t,x (px),y (px)\n0,1,2\n", "calibrate"),
        ("t,x (furlong),y\n0,1,2\n", "`furlong`"),
        ("t,x (cm),y\n0,1,2\n", "another has none"),
        ("t,x,y,x,y\n0,1,2,3,4\n", "same quantity"),
        ("frame,x,y\n1,1,2\n2,2,3\n", "frame rate"),
        ("1,1.5,2\n2,1.7,2.2\n3,1.8,2.3\n", "frames or milliseconds"),
        (
            "1.5,2,0\n1.9,2.2,0.1\n2.1,2.3,0.2\n",
            "does not look like the time",
        ),
        ("t,x,y\n0,0,1,5,2,0\n", "decimal commas"),
        ("0,0,1,5,2,0\n0,1,1,6,2,1\n", "decimal commas"),
        ("t,x,y\n0,1,2\n0,1,3\n", "two places"),
        ("t,x,y\n0,1,2\n0.1,one,3\n", "line 3"),
        ("t;x;y\n0;1.000,5;2\n0,1;1;3\n", "line 2"),
        ("t,x,y\n0,1,2\n#REF!,1,3\n", "line 3"),
        ("t,x\n0,1\n", "no height"),
        ("speed,contact time\n9,8.4\n", "unit"),
        ("", "no table"),
    ] {
        assert_mentions(Measured::parse(text).unwrap_err(), &[cause]);
    }
}

#[test]
fn a_table_of_bounces_may_have_its_units_in_a_row_of_their_own() {
    let Ok(Measured::Impacts(impacts)) =
        Measured::parse("height,cor,contact time\ncm,-,ms\n200,0.8,9\n")
    else {
        panic!("it is no table of bounces")
    };
    assert_eq!(
        (impacts.len(), impacts[0].start),
        (1, Some(Start::Height(2.0)))
    );
    assert_near(impacts[0].results[2].unwrap(), 0.009, 1e-12);
}

#[test]
fn a_squeeze_is_read_in_si_with_its_pressure_as_pumped() {
    for text in [
        "squeeze (mm),force (N),pressure (bar)\n0,0,0.8\n10,140,0.8\n30,640,0.8\n",
        "squeeze,force,pressure\n0,0,80000\n0.01,140,80600\n0.03,640,85000\n",
        "Ball 3\nTime;Extension;Load;Pressure\n(s);(cm);(kN);(kPa)\n0;0;0;80\n1;-1;-0,14;81\n2;-3;-0,64;85\n",
    ] {
        let Ok(Measured::Squeeze(loads)) = Measured::parse(text) else {
            panic!("no squeeze in {text}")
        };
        assert_near(loads[2].squeeze, 0.03, 1e-12);
        assert_near(loads[2].force, 640.0, 1e-9);
        assert_eq!(loads[2].pressure, Some(0.8e5));
    }
    let impacts = Measured::parse("speed,deformation,force\n14,0.037,2400\n");
    assert!(matches!(impacts, Ok(Measured::Impacts(_))));
    for (text, mend) in [
        ("squeeze,force\n10,140\n", "squeeze (mm)"),
        ("squeeze,force,pressure\n0.01,140,80\n", "pressure (kPa)"),
        ("squeeze,force,pressure\n0.01,140,\n", "every row"),
        (
            "squeeze,force,pressure\n0.01,140,0.81\n0.02,370,0.83\n0.03,640,0.85\n",
            "as pumped",
        ),
    ] {
        assert_mentions(Measured::parse(text).unwrap_err(), &[mend]);
    }
}
