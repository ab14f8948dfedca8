//! The one place where signals are heard.
//!
//! Only Ctrl-C is caught from the start. The others are caught once there is work to protect, so
//! that until then they act as whoever started the command meant them to.

use std::sync::{Mutex, MutexGuard, PoisonError};

pub use self::platform::{listen, protect_solutions};

/// Held while a half-written file exists. Whatever would end the process takes it first.
pub fn delay_termination() -> MutexGuard<'static, ()> {
    static DELAY: Mutex<()> = Mutex::new(());
    platform::catch_termination();
    DELAY.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(unix)]
mod platform {
    use std::sync::OnceLock;
    use std::sync::atomic::{AtomicBool, Ordering};

    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGXFSZ};
    use signal_hook::iterator::{Handle, Signals};
    use signal_hook::low_level::emulate_default_handler;

    use crate::base::budget::Cancel;
    use crate::judge::while_solutions_pause;

    static LISTENER: OnceLock<Handle> = OnceLock::new();
    static IS_JUDGING: AtomicBool = AtomicBool::new(false);

    /// If this fails, each signal still does what it usually does.
    pub fn listen(cancel: Cancel) {
        let Ok(mut signals) = Signals::new([SIGINT]) else { return };
        let _ = LISTENER.set(signals.handle());
        std::thread::spawn(move || signals.forever().for_each(|signal| react(signal, &cancel)));
    }

    fn react(signal: i32, cancel: &Cancel) {
        match signal {
            SIGINT => cancel.interrupt(),
            // Once it is caught, a limit on file size is an ordinary error from the write.
            SIGXFSZ => {}
            // The terminal sends Ctrl-Z to our group alone.
            SIGTSTP => while_solutions_pause(|| _ = emulate_default_handler(signal)),
            _ if IS_JUDGING.load(Ordering::Relaxed) => cancel.interrupt(),
            _ => {
                let _no_more_writing = super::delay_termination();
                let _ = emulate_default_handler(signal);
            }
        }
    }

    fn catch(signals: &[i32]) {
        if let Some(listener) = LISTENER.get() {
            signals.iter().for_each(|&signal| _ = listener.add_signal(signal));
        }
    }

    pub fn catch_termination() {
        catch(&[SIGHUP, SIGQUIT, SIGTERM, SIGXFSZ]);
    }

    /// From now on, solutions pause with us, and a request to end acts like Ctrl-C, so that there is
    /// time to end them and to clean up.
    pub fn protect_solutions() {
        IS_JUDGING.store(true, Ordering::Relaxed);
        catch(&[SIGTSTP]);
        catch_termination();
    }
}

#[cfg(windows)]
mod platform {
    use crate::base::budget::Cancel;

    /// If this fails, Ctrl-C still ends the process.
    pub fn listen(cancel: Cancel) {
        let _ = ctrlc::set_handler(move || cancel.interrupt());
    }

    pub fn catch_termination() {}

    pub fn protect_solutions() {}
}
