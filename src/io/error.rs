use std::fmt;

/// A token that is malformed or missing. Its text names the place and what was wanted.
///
/// ```
/// let error = grundy::io::Input::new("1".as_bytes()).checked_read::<(u8, u8)>().unwrap_err();
/// assert_eq!(error.to_string(), "line 1, column 2: expected u8, found the end of the input");
/// ```
#[derive(Debug)]
pub struct Error(pub(super) String);

impl Error {
    #[cold]
    pub(super) fn stop(self) -> ! {
        eprintln!("error: {}", self.0);
        // Unlike `panic!` this prints no trace, and unlike `exit` it lets `Output` flush.
        std::panic::resume_unwind(Box::new(self))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for Error {}
