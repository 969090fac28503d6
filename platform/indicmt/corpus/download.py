"""Downloading a file whose checksum is known. Nothing else in the catalogue's code uses the network."""

from pathlib import Path

from indicmt.errors import IndicMTError

TIMEOUT = 30  # seconds of silence after which a server is given up


def mirrored(address: str, mirror: str | None) -> str:
    """A mirror keeps https://HOST/PATH at MIRROR/HOST/PATH, as `wget --force-directories` lays it out."""
    return f"{mirror.rstrip('/')}/{address.partition('://')[2]}" if mirror else address


def download(address: str, sha256: str, folder: Path) -> Path:
    """The file in `folder`, named for its checksum. It is asked for only if no sound copy is there."""
    import pooch  # late: these two take longer than listing the catalogue
    import requests

    pooch.get_logger().setLevel("WARNING")
    try:
        downloader = pooch.HTTPDownloader(timeout=TIMEOUT)
        return Path(pooch.retrieve(address, f"sha256:{sha256}", sha256, folder, downloader=downloader))
    except requests.HTTPError as error:
        assert error.response is not None
        answer = f"{error.response.status_code} {error.response.reason}"
        problem = f"the server answered {answer}. Try again later, or give a copy's address with --mirror"
    except requests.exceptions.ChunkedEncodingError:
        problem = "the connection broke off. Run the command again; finished files are kept"
    except requests.RequestException:
        problem = "the server cannot be reached. Check the network, or give a copy's address with --mirror"
    except ValueError:  # pooch's own
        problem = (
            f"what arrived does not have the SHA-256 checksum {sha256}, and was discarded. "
            "Try again, or give a true copy's address with --mirror"
        )
    raise IndicMTError(f"Cannot download {address}: {problem}.")
