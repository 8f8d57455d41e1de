"""Certificates, made with the commands of the PostgreSQL manual, and each tried with `psql` too."""

import shutil

import pytest
from database import Postgres
from harness import missing

AUTHORITY = "basicConstraints=critical,CA:TRUE"
TLS_ONLY = "hostssl all all 127.0.0.1/32 trust\n"


class Authority:
    """Makes certificates in a cluster's directory, and serves with them."""

    def __init__(self, postgres):
        self.postgres, self.directory = postgres, postgres.directory

    def make(self, name, common_name, issuer=None, extensions=None, days=2, rsa=False):
        """Without extensions, what an issuer signs is of version 1 before OpenSSL 3.2."""
        run, key = self.postgres.run, ["rsa:2048"] if rsa else ["ec", "-pkeyopt", "ec_paramgen_curve:P-256"]
        request = ["openssl", "req", "-new", "-nodes", "-newkey", *key, "-keyout", f"{name}.key"]
        request += ["-subj", f"/CN={common_name}"]
        if not issuer and not extensions:
            run(*request, "-x509", "-out", f"{name}.crt")
            return
        run(*request, "-out", f"{name}.csr")
        signer = ["-CA", f"{issuer}.crt", "-CAkey", f"{issuer}.key"] if issuer else ["-signkey", f"{name}.key"]
        if extensions:
            (self.directory / "extensions").write_text(extensions)
            (self.directory / "extensions").chmod(0o644)
            signer += ["-extfile", "extensions"]
        run("openssl", "x509", "-req", "-in", f"{name}.csr", "-days", str(days), *signer, "-out", f"{name}.crt")

    def serve(self, *chain, options="", rules=TLS_ONLY):
        file = self.directory / "chain.pem"
        file.write_text("".join((self.directory / f"{name}.crt").read_text() for name in chain))
        file.chmod(0o644)
        files = f"-c ssl_cert_file={file} -c ssl_key_file={self.directory}/{chain[0]}.key"
        self.postgres.restart(f"-c ssl=on {files} {options}", rules)


@pytest.fixture(scope="module")
def authority():
    if not shutil.which("openssl"):
        missing("openssl is not installed")
    with Postgres() as postgres:
        authority = Authority(postgres)
        authority.make("root", "root.example", extensions=AUTHORITY, rsa=True)
        authority.make("twin", "root.example", extensions=AUTHORITY)
        authority.make("plain", "localhost", "root", rsa=True)
        yield authority


@pytest.fixture
def check(authority, schnapps, tmp_path):
    def check(query, refusal=None, host="localhost", like_psql=True):
        """`@` in the query is the directory of the certificates."""
        query = query.replace("@", f"{authority.directory}/")
        url, env = f"{authority.postgres.url(host=host)}?hostaddr=127.0.0.1&{query}", {"HOME": str(tmp_path)}
        error = schnapps("export", "--database-url", url, env=env, code=int(bool(refusal))).stderr
        assert (refusal or "games exported") in error
        assert authority.postgres.psql_connects(url, env) == ((refusal is None) == like_psql)

    return check


FULL = "sslmode=verify-full&sslrootcert=@root.crt"


@pytest.mark.parametrize("version", ["TLSv1.2", "TLSv1.3"])
def test_a_version_1_certificate_is_checked_as_sslmode_says(authority, check, version):
    authority.serve("plain", options=f"-c ssl_max_protocol_version={version}")
    for query in "", "sslmode=allow", "sslmode=require", FULL:
        check(query)
    check("sslmode=disable", "no encryption")
    check("sslmode=require&sslrootcert=@twin.crt", "UnknownIssuer")
    check("sslmode=verify-full", "certificate")
    check("sslmode=verify-ca&sslrootcert=@root.crt", host="127.0.0.1")
    check(FULL, "not valid for name", host="127.0.0.1")
    check("sslmode=require&ssl_min_protocol_version=TLSv1.3", "TLS" if version == "TLSv1.2" else None)


def test_a_server_can_be_its_own_root(authority, check):
    authority.make("own", "localhost")
    authority.make("other", "localhost")
    authority.serve("own")
    check("sslmode=verify-full&sslrootcert=@own.crt")
    check("sslmode=verify-full&sslrootcert=@own.crt", "not valid for name", host="db.example")
    check("sslmode=verify-full&sslrootcert=@other.crt", "UnknownIssuer")


@pytest.mark.parametrize(
    ("middle", "days", "refusal"),
    [
        (AUTHORITY, 2, None),
        (AUTHORITY, -1, "Expired"),
        (None, 2, "InvalidPurpose"),
        ("basicConstraints=CA:FALSE", 2, "InvalidPurpose"),
        (f"{AUTHORITY}\nkeyUsage=digitalSignature", 2, "InvalidPurpose"),
        (f"{AUTHORITY}\nnameConstraints=permitted;DNS:other.example", 2, "UnhandledCriticalExtension"),
    ],
)
def test_only_an_authority_can_stand_between_server_and_root(authority, check, middle, days, refusal):
    authority.make("middle", "middle.example", "root", middle, days)
    authority.make("leaf", "db.example", "middle")
    authority.serve("leaf", "middle")
    check(FULL, refusal, host="db.example")


@pytest.mark.parametrize(
    ("common_name", "extensions", "good", "bad"),
    [
        ("*.db.example", None, ["one.db.example", "ONE.db.example"], ["db.example", "a.b.db.example"]),
        ("127.0.0.1", None, ["127.0.0.1"], ["localhost"]),
        ("db.example", "subjectAltName=DNS:localhost,IP:127.0.0.1", ["localhost", "127.0.0.1"], ["db.example"]),
        ("db.example", "subjectAltName=IP:127.0.0.1", ["db.example"], ["localhost"]),
    ],
)
def test_names_match_as_in_libpq(authority, check, common_name, extensions, good, bad):
    authority.make("leaf", common_name, "root", extensions)
    authority.serve("leaf")
    for host in good + bad:
        check(FULL, "not valid for name" if host in bad else None, host)


@pytest.mark.parametrize(
    ("extensions", "days", "refusal"), [(None, -1, "Expired"), ("extendedKeyUsage=clientAuth", 2, "InvalidPurpose")]
)
def test_a_certificate_that_is_not_fit_for_a_server_is_refused(authority, check, extensions, days, refusal):
    authority.make("leaf", "localhost", "root", extensions, days)
    authority.serve("leaf")
    check(FULL, refusal)


def test_a_client_logs_in_with_its_certificate(authority, check, start_server, tmp_path):
    authority.make("client", "test", "root", rsa=True)
    options = f"-c ssl_ca_file={authority.directory}/root.crt"
    authority.serve("plain", options=options, rules="hostssl all all 127.0.0.1/32 cert\n")
    check(FULL, "client certificate")
    check(f"{FULL}&sslcert=@client.crt&sslkey=@client.key")
    check(f"{FULL}&sslcert=@client.crt&sslkey=@plain.key", "not the key of sslcert")

    own = tmp_path / ".postgresql"
    own.mkdir()
    for source, name in ("root.crt", "root.crt"), ("client.crt", "postgresql.crt"), ("client.key", "postgresql.key"):
        shutil.copy(authority.directory / source, own / name)
    check("sslmode=verify-full")
    url = f"{authority.postgres.url(host='localhost')}?hostaddr=127.0.0.1"
    env = {"HOME": str(tmp_path), "PGSSLMODE": "verify-full"}
    server = start_server("--database-url", url, "--log-level", "debug", env=env)
    assert server.act(server.new_game()).ok()["version"] == 2
    assert "pooler=false" in server.log

    (own / "postgresql.key").chmod(0o644)
    check("sslmode=verify-full", "mode 600")
    (own / "postgresql.key").chmod(0o600)
    shutil.copy(authority.directory / "twin.crt", own / "root.crt")
    check("sslmode=require", "UnknownIssuer")


def test_a_password_is_bound_to_the_channel(authority, check):
    authority.serve("plain")
    authority.postgres.sql(authority.postgres.url(), "ALTER ROLE test PASSWORD 'secret'")
    authority.serve("plain", rules="hostssl all all 127.0.0.1/32 scram-sha-256\n")
    check("password=secret&channel_binding=require")


def test_plain_text_is_a_way_out_only_if_tls_was_not_asked_for(authority, check):
    authority.serve("plain", rules="hostnossl all all 127.0.0.1/32 trust\n")
    check("")
    check("sslmode=require", "pg_hba.conf")
    check("sslrootcert=@twin.crt", "UnknownIssuer", like_psql=False)
