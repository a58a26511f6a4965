"""The two ways in which a source fails. Each message is written for the reader who asked."""


class SourceError(Exception):
    pass


class TryLaterError(SourceError):
    """The service is busy, down or out of reach; the same request may work later."""

    def __init__(self, message: str, *, retry_after: float = 0) -> None:
        super().__init__(message)
        self.retry_after = retry_after


class BusyError(TryLaterError):
    """The service itself has asked to be left alone."""


class PausedError(TryLaterError):
    """Nothing was sent, because of what the service answered to an earlier request."""


class FinalError(SourceError):
    """Asking again would give the same answer."""


class NotFoundError(FinalError):
    def __init__(self, message: str, *, redirected: bool = False) -> None:
        super().__init__(message)
        self.redirected = redirected
