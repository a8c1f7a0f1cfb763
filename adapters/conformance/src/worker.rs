//! The process that opens the loader and runs cases, one request a line.

use crate::harness::{self, Loader, Session, Skip, Test};
use crate::{Settings, cases};
use anyhow::Result;
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};
use serde_json::to_string;
use std::io::{self, BufRead, BufReader, Write};
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::panic::{self, AssertUnwindSafe};

#[derive(Serialize, Deserialize)]
pub enum Request {
    Devices,
    Run {
        device: usize,
        case: String,
        /// Present when a case has asked to be run again in a second process.
        token: Option<Vec<u8>>,
    },
    /// Cleans up after a failed case, and says whether the device still works.
    Recover,
    Stop,
}

#[derive(Serialize, Deserialize)]
pub enum Verdict {
    Passed,
    Skipped(String),
    Failed(String),
}

/// The first failed check of the case that is running, on whichever thread.
static FAILURE: Mutex<Option<String>> = Mutex::new(None);

/// The status with which a case ends its worker on purpose. Nothing else is likely to use it.
pub const EXIT_OF_A_CASE: i32 = 77;

pub fn failure() -> Option<String> {
    FAILURE.lock().clone()
}

/// A hung process must not keep the device once the one that started it has been killed.
pub fn die_with_parent() {
    // SAFETY: it takes no pointer.
    unsafe { libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL) };
}

pub fn serve(settings: Settings) -> Result<()> {
    die_with_parent();
    panic::set_hook(Box::new(|info| {
        let place = info.location().map(|at| format!(" [{}:{}]", at.file(), at.line())).unwrap_or_default();
        FAILURE.lock().get_or_insert(format!("{}{place}", info.payload_as_str().unwrap_or("panicked")));
    }));
    let channel = UnixStream::from(io::stdin().as_fd().try_clone_to_owned()?);
    let mut worker = Worker { settings, loader: None, session: None, test: None };
    let cases = cases::all();
    for line in BufReader::new(&channel).lines() {
        let request = serde_json::from_str(&line?)?;
        let answer = match &request {
            Request::Devices => {
                to_string(&attempt(|| worker.loader().describe_devices()).map_err(Verdict::why))
            }
            Request::Run { device, case, token } => to_string(&verdict(|| {
                let case = cases.iter().find(|each| each.name == *case).expect("both have the same cases");
                worker.run(*device, &case.name, token.clone(), &case.run);
            })),
            Request::Recover => to_string(&attempt(|| worker.recover()).is_ok()),
            Request::Stop => to_string(&verdict(|| worker.stop())),
        };
        writeln!(&channel, "{}", answer?)?;
        if matches!(request, Request::Stop) {
            break;
        }
    }
    Ok(())
}

struct Worker {
    settings: Settings,
    loader: Option<Loader>,
    session: Option<&'static Session>,
    /// The case that has not been cleaned up after.
    test: Option<Test>,
}

impl Worker {
    fn loader(&mut self) -> &Loader {
        self.loader.get_or_insert_with(|| Loader::start(self.settings.loader.as_deref()))
    }

    /// A worker is stopped after each device, so it never has a session for another.
    fn run(&mut self, device: usize, name: &str, token: Option<Vec<u8>>, case: &dyn Fn(Test)) {
        let settings = self.settings.clone();
        let session = self.session.unwrap_or_else(|| Session::open(self.loader(), device, settings));
        self.session = Some(session);
        let test = *self.test.insert(harness::start(session, name, token));
        let skip = panic::catch_unwind(AssertUnwindSafe(|| case(test))).err();
        if FAILURE.lock().is_none() {
            self.test = None;
            test.clean_up();
        }
        if let Some(skip) = skip {
            panic::resume_unwind(skip);
        }
    }

    fn recover(&mut self) {
        if let Some(test) = self.test.take() {
            test.clean_up();
        }
        let test = harness::start(self.session.expect("the session opened"), "", None);
        test.device_still_works();
        test.clean_up();
    }

    fn stop(&mut self) {
        if let Some(session) = self.session.take() {
            session.close();
        }
        if let Some(loader) = self.loader.take() {
            loader.stop();
        }
    }
}

fn attempt<T>(work: impl FnOnce() -> T) -> Result<T, Verdict> {
    let result = panic::catch_unwind(AssertUnwindSafe(work));
    match (FAILURE.lock().take(), result) {
        (Some(why), _) => Err(Verdict::Failed(why)),
        (None, Ok(value)) => Ok(value),
        (None, Err(payload)) => Err(match payload.downcast::<Skip>() {
            Ok(skip) => Verdict::Skipped(skip.0),
            Err(_) => Verdict::Failed("panicked".into()),
        }),
    }
}

fn verdict(work: impl FnOnce()) -> Verdict {
    attempt(work).err().unwrap_or(Verdict::Passed)
}

impl Verdict {
    fn why(self) -> String {
        match self {
            Self::Passed => String::new(),
            Self::Skipped(why) | Self::Failed(why) => why,
        }
    }
}
