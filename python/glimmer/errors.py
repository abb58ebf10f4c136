"""What Glimmer raises. Each message is one line that says why."""


class Error(Exception):
    """Any failure of Glimmer's."""


class ArgumentError(Error, ValueError):
    """A value or a name is wrong, or an array has the wrong shape, type or device."""


class FileError(Error, OSError):
    """A file could not be read or written."""


class DeviceError(Error, RuntimeError):
    """A device could not be opened, has run out of memory or has failed."""


class SceneWarning(UserWarning):
    """Something in a scene was missing, skipped or approximated."""
