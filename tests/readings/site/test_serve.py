import re
import socket
import stat

import pytest
import requests

from tests.support.processes import Server, threepass

PASSWORD = "three passes at dawn"


def test_a_new_server_is_claimed_once_and_keeps_its_login_over_a_restart(tmp_path):
    (tmp_path / "data").mkdir()
    with Server(tmp_path) as server, requests.Session() as visitor:
        assert requests.get(f"{server.url}/health").status_code == 200
        assert stat.S_IMODE((server.data / "secret_key").stat().st_mode) == 0o600
        link = re.search(r"http://\S+/welcome/\S+", server.output)[0]
        visitor.get(link)
        form = {"username": "owner", "password1": PASSWORD, "password2": PASSWORD}
        assert visitor.post(link, form | {"csrfmiddlewaretoken": visitor.cookies["csrftoken"]}).url == f"{server.url}/"
        assert server.stop() == 0

        server.start()
        assert "/welcome/" not in server.output
        assert "/accounts/login/" in requests.get(link).url
        assert visitor.get(f"{server.url}/account/", allow_redirects=False).status_code == 200


def refusal(*arguments, data, **settings):
    refused = threepass(*arguments, data=data, check=False, **settings)
    assert refused.returncode == 1
    (line,) = refused.stderr.splitlines()
    return line


def test_a_taken_port_gets_one_sentence(data_folder):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert refusal("serve", "--port", port, data=data_folder).startswith(f"Port {port} is in use")


def test_an_unusable_data_folder_gets_one_sentence(tmp_path):
    (tmp_path / "file").touch()
    assert "set THREEPASS_DATA" in refusal("serve", data=tmp_path / "file" / "data")


def test_a_damaged_database_gets_one_sentence(tmp_path):
    (tmp_path / "threepass.sqlite3").write_text("Not a database. " * 100)
    assert "file is not a database" in refusal("serve", data=tmp_path)


@pytest.mark.parametrize(
    ("setting", "value", "named"),
    [
        ("THREEPASS_URL", "papers.example.org", "must look like https://"),
        ("THREEPASS_DATABASE_URL", "mysql://127.0.0.1/papers", "must look like postgres://"),
        ("THREEPASS_S3_BUCKET", "papers", "THREEPASS_S3_ACCESS_KEY must be set"),
        ("THREEPASS_EMAIL_URL", "smtp://127.0.0.1", "THREEPASS_URL must be set"),
        ("THREEPASS_TIME_ZONE", "Europe/Atlantis", "such as Europe/Berlin"),
    ],
)
def test_a_wrong_setting_gets_one_sentence(tmp_path, setting, value, named):
    assert named in refusal("serve", data=tmp_path, **{setting: value})


def test_the_public_configuration_passes_djangos_deployment_checks(tmp_path):
    threepass("check", "--deploy", "--fail-level", "WARNING", data=tmp_path, THREEPASS_URL="https://papers.example.org")


def test_behind_a_proxy_only_https_to_the_public_name_is_served(tmp_path):
    with Server(tmp_path, THREEPASS_URL="https://papers.example.org") as server:

        def get(path, **headers):
            return requests.get(server.url + path, headers=headers, allow_redirects=False)

        proxied = {"X-Forwarded-Proto": "https", "X-Forwarded-For": "192.0.2.7"}
        login = get("/accounts/login/", Host="papers.example.org", **proxied)
        assert login.status_code == 200
        assert "Secure" in login.headers["Set-Cookie"]
        assert "Strict-Transport-Security" in login.headers
        assert get("/", Host="papers.example.org").headers["Location"] == "https://papers.example.org/"
        assert get("/accounts/login/", Host="other.example.org", **proxied).status_code == 400
        assert get("/health").status_code == 200
        assert "https://papers.example.org/welcome/" in server.output


def test_help_lists_our_commands_and_makes_no_database(tmp_path):
    listed = re.findall(r"^  (\w+)", threepass("--help", data=tmp_path).stdout, re.MULTILINE)
    assert {"serve", "worker", "inspect", "backup", "restore", "resetlink"} <= set(listed)
    assert not (tmp_path / "threepass.sqlite3").exists()


def test_login_limits_hold_across_processes(tmp_path):
    (tmp_path / "second").mkdir()
    with Server(tmp_path) as first, Server(tmp_path / "second", data=first.data) as second:
        first.create_account("owner", PASSWORD)

        def attempt(server, password):
            token = "t" * 32
            form = {"login": "owner", "password": password, "csrfmiddlewaretoken": token}
            return requests.post(f"{server.url}/accounts/login/", form, cookies={"csrftoken": token}).text

        for server in (first, second, first, second, first):
            assert "not correct" in attempt(server, "wrong")
        assert "Too many failed login attempts" in attempt(second, PASSWORD)
