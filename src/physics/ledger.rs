//! The energy accounts. A loss is summed from the work of the force that causes it, so how well the
//! books close measures the solver's error. A rigid contact's is the energy before it less that
//! after, and checks nothing.

/// The energy that is held at one moment, J.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Energy {
    /// ½mv² of the centre.
    pub motion: f64,
    /// Of the ball turning as a whole.
    pub spin: f64,
    /// The rest of the skin's kinetic energy.
    pub vibration: f64,
    /// mgz of the centre.
    pub height: f64,
    /// In the stretched skin.
    pub skin: f64,
    /// The work that the gas could do against the atmosphere.
    pub gas: f64,
    /// The nets' motion, stretch and height.
    pub net: f64,
    /// The motion and the mounts of the solids that someone holds.
    pub held_solids: f64,
    /// The motion, mounts and height of the other free solids.
    pub solids: f64,
}

impl Energy {
    /// All of it.
    pub fn total(&self) -> f64 {
        self.motion
            + self.spin
            + self.vibration
            + self.height
            + self.skin
            + self.gas
            + self.net
            + self.held_solids
            + self.solids
    }
}

/// The energy that has left, by cause, and that has come in, since the start, J.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Ledger {
    /// Lost to the air by the ball.
    pub air: f64,
    /// Lost in the skin's damping.
    pub skin: f64,
    /// Lost in contacts and mounts: impact, friction, rolling and damping.
    pub contact: f64,
    /// Lost in, against and by the net.
    pub net: f64,
    /// Gone with the gas through a puncture.
    pub leak: f64,
    /// Put in by wind, live edits, impulses, driven solids and the lattice ball's driving forces.
    pub outside_work: f64,
}

impl Ledger {
    /// All losses, less the outside work. Added to the energy held, it is constant.
    pub fn net_loss(&self) -> f64 {
        self.air + self.skin + self.contact + self.net + self.leak - self.outside_work
    }
}

impl std::ops::AddAssign for Energy {
    fn add_assign(&mut self, other: Self) {
        self.motion += other.motion;
        self.spin += other.spin;
        self.vibration += other.vibration;
        self.height += other.height;
        self.skin += other.skin;
        self.gas += other.gas;
        self.net += other.net;
        self.held_solids += other.held_solids;
        self.solids += other.solids;
    }
}
