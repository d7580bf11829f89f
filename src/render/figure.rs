//! A person in any pose, as capsules.

use crate::Vec3;
use crate::scenery::{BOOT, Colour, Rod, SHORTS, SKIN};

/// From the ground to the pelvis of someone who stands, m.
pub const STANDING: f64 = 0.92;
/// From the pelvis to the shoulders, m.
pub const TRUNK: f64 = 0.5;
/// Of an upper arm or a forearm, and of a thigh or a shin, m.
const ARM_BONE: f64 = 0.3;
const LEG_BONE: f64 = 0.44;

pub struct Figure {
    pub pelvis: Vec3,
    /// Unit vectors along the spine, and out of the chest.
    pub up: Vec3,
    pub forward: Vec3,
    /// The left one and the right one. A limb that is too short reaches toward its end.
    pub hands: [Vec3; 2],
    pub ankles: [Vec3; 2],
    pub shirt: Colour,
    /// The colour and the radius of the hands.
    pub gloves: (Colour, f64),
}

/// The middle joint and the end of a limb of two `bone`s, which bends toward `outward`.
fn limb(root: Vec3, end: Vec3, bone: f64, outward: Vec3) -> [Vec3; 2] {
    let span = (end - root).cap_magnitude(2.0 * bone);
    let along = span.try_normalize(0.0).unwrap_or(Vec3::z());
    let side = crate::physics::along_surface(outward, along).try_normalize(0.0);
    let bend = (bone * bone - span.norm_squared() / 4.0).max(0.0).sqrt();
    let joint = root + span / 2.0 + side.unwrap_or_default() * bend;
    [joint, root + span]
}

impl Figure {
    /// Upright over `feet`, with the knees bent by `crouch` metres and the arms at the sides.
    pub fn standing(feet: Vec3, forward: Vec3, crouch: f64, shirt: Colour) -> Self {
        let (pelvis, right) = (
            feet + Vec3::z() * (STANDING - crouch),
            forward.cross(&Vec3::z()),
        );
        let stance = 0.12 + crouch;
        Self {
            pelvis,
            up: Vec3::z(),
            forward,
            hands: [-1.0, 1.0].map(|side| pelvis + right * (0.28 * side) + forward * 0.12),
            ankles: [-1.0, 1.0].map(|side| feet + right * (stance * side) + Vec3::z() * 0.06),
            shirt,
            gloves: (SKIN, 0.045),
        }
    }

    pub fn right(&self) -> Vec3 {
        self.forward.cross(&self.up).normalize()
    }

    pub fn head(&self) -> Rod {
        let middle = self.pelvis + self.up * (TRUNK + 0.25);
        Rod::new(middle, middle, 0.105, SKIN)
    }

    /// The neck, the trunk and the arms.
    pub fn upper_body(&self) -> Vec<Rod> {
        let (right, collar) = (self.right(), self.pelvis + self.up * TRUNK);
        let mut rods = vec![Rod::new(collar, collar + self.up * 0.17, 0.05, SKIN)];
        for (side, hand) in [-1.0, 1.0].into_iter().zip(self.hands) {
            let shoulder = collar + right * (0.18 * side);
            let outward = right * side - self.up - self.forward;
            let [elbow, hand] = limb(shoulder, hand, ARM_BONE, outward);
            let waist = self.pelvis + self.up * 0.14 + right * (0.04 * side);
            let chest = collar - self.up * 0.04 + right * (0.06 * side);
            rods.extend([
                Rod::new(waist, chest, 0.12, self.shirt),
                Rod::new(shoulder, shoulder.lerp(&elbow, 0.6), 0.058, self.shirt),
                Rod::new(shoulder, elbow, 0.045, SKIN),
                Rod::new(elbow, hand, 0.038, SKIN),
                Rod::new(hand, hand, self.gloves.1, self.gloves.0),
            ]);
        }
        rods
    }

    /// The left one at 0, or the right one at 1. Its boot is the last rod.
    pub fn leg(&self, which: usize) -> [Rod; 4] {
        let hip = self.pelvis + self.right() * [-0.085, 0.085][which];
        let [knee, ankle] = limb(hip, self.ankles[which], LEG_BONE, self.forward);
        [
            Rod::new(hip, hip.lerp(&knee, 0.5), 0.092, SHORTS),
            Rod::new(hip, knee, 0.066, SKIN),
            Rod::new(
                knee.lerp(&ankle, 0.15),
                ankle.lerp(&knee, 0.1),
                0.052,
                self.shirt,
            ),
            Rod::new(ankle, ankle + self.forward * 0.15, 0.045, BOOT),
        ]
    }

    pub fn rods(&self) -> impl Iterator<Item = Rod> + use<> {
        (self.upper_body().into_iter())
            .chain([self.head()])
            .chain(self.leg(0))
            .chain(self.leg(1))
    }
}
