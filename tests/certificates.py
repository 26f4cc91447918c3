"""Self-signed certificates, for servers that the tests start."""

import datetime
import hashlib
import ipaddress

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

LOOPBACK = x509.IPAddress(ipaddress.ip_address("127.0.0.1"))
COMMON_NAME = "themegraph test"


class Certificate:
    """`path` and `key` are PEM files, and `folder` holds it under the name that OpenSSL seeks."""

    def __init__(self, folder, host=LOOPBACK):
        key = ec.generate_private_key(ec.SECP256R1())
        name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, COMMON_NAME)])
        now, day = datetime.datetime.now(datetime.UTC), datetime.timedelta(days=1)
        certificate = (
            x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day)
            .add_extension(x509.SubjectAlternativeName([host]), critical=False)
            .sign(key, hashes.SHA256())
        )
        digest = hashlib.sha1(name.public_bytes()[2:]).digest()  # of the name, less its DER header
        self.folder, self.key = folder, folder / "key.pem"
        self.path = folder / f"{digest[3::-1].hex()}.0"
        folder.mkdir(parents=True, exist_ok=True)
        pem = serialization.Encoding.PEM
        self.path.write_bytes(certificate.public_bytes(pem))
        self.key.write_bytes(
            key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
        )
