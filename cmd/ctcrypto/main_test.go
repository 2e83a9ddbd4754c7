package main

import (
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/ctcrypto/ctcrypto"
	"github.com/ctcrypto/ctcrypto/cmd/ctcrypto/internal/speed"
	"github.com/ctcrypto/ctcrypto/internal/testutil"
)

// try runs the command, and matches its status and both of its outputs.
func try(t *testing.T, status int, stdout, stderr string, args ...string) {
	t.Helper()
	var out, errOut strings.Builder
	got := run(args, &out, &errOut)
	if got != status || !regexp.MustCompile(stdout).MatchString(out.String()) || !regexp.MustCompile(stderr).MatchString(errOut.String()) {
		t.Errorf("ctcrypto %q: status %d, want %d\nstdout, want %#q:\n%s\nstderr, want %#q:\n%s", args, got, status, stdout, &out, stderr, &errOut)
	}
}

const nothing = "^$"

func oneLine(text string) string { return "^ctcrypto: .*" + regexp.QuoteMeta(text) + ".*\n$" }

func skipIfShort(t *testing.T) {
	if testing.Short() {
		t.Skip("too slow for an emulator")
	}
}

func TestWrongUsage(t *testing.T) {
	for want, args := range map[string][]string{
		`unknown command "sped"`:     {"sped"},
		`unknown command "nothing"`:  {"help", "nothing"},
		`flag -tsv`:                  {"-tsv"},
		`not defined: -fast`:         {"speed", "-fast"},
		`needs an argument: -run`:    {"speed", "-run"},
		`flag -run`:                  {"speed", "-run", "("},
		`-run "ROT13" matches no`:    {"speed", "-run", "ROT13"},
		`flag -openssl`:              {"speed", "-openssl", filepath.Join(t.TempDir(), "openssl")},
		`flag -vectors`:              {"selftest", "-vectors", ""},
		`unexpected argument "here"`: {"selftest", "here"},
	} {
		try(t, 2, nothing, oneLine(want), args...)
	}
}

func TestHelp(t *testing.T) {
	for name := range commands {
		try(t, 0, "\n  ctcrypto "+name, nothing, "-h")
		try(t, 0, "^Usage: ctcrypto "+name, nothing, "help", name)
		try(t, 0, "^Usage: ctcrypto "+name, nothing, name, "--help")
	}
	try(t, 0, "\n  -openssl PATH\n", nothing, "help", "speed")
}

func TestInfo(t *testing.T) {
	want := "\nfeatures: .+\n"
	for _, b := range ctcrypto.Backends() {
		want += regexp.QuoteMeta(b.Name+": "+b.Tier) + "( .+)?\n"
	}
	try(t, 0, want+"$", nothing, "info")
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, errors.New("disk full") }

func TestLostOutput(t *testing.T) {
	var errOut strings.Builder
	if status := run([]string{"info"}, fullDisk{}, &errOut); status != 1 || errOut.String() != "ctcrypto: disk full\n" {
		t.Errorf("status %d, stderr %q", status, &errOut)
	}
}

func TestSelftest(t *testing.T) {
	dir := t.TempDir()
	try(t, 1, nothing, oneLine("no vector files"), "selftest", "-vectors", dir)
	try(t, 1, nothing, oneLine("absent"), "selftest", "-vectors", filepath.Join(dir, "absent"))

	skipIfShort(t)
	write := func(name, text string) {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	zeros := strings.Repeat("00", 16)
	write("rot13.jsonl", "{}\n{}\n")
	write("aes-ecb.jsonl", `{"src":"planted","key":"`+zeros+`","plaintext":"`+zeros+`","ciphertext":"`+zeros+`"}`)
	try(t, 1, `(?s)\nFAIL [^\n]*aes-ecb.jsonl:1: "planted".* passed, 1 failed, 2 skipped\n$`, nothing, "selftest", "-vectors", dir)

}

// Each run repeats all the built-in records.
func TestSelftestEndings(t *testing.T) {
	testutil.Full(t)
	try(t, 0, "\n[1-9][0-9]* passed, 0 failed, 0 skipped\n$", nothing, "selftest")
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "aes-ecb.jsonl"), []byte("\n"+`{"src":"planted","key":"0g"}`), 0o600); err != nil {
		t.Fatal(err)
	}
	try(t, 1, "", oneLine(`aes-ecb.jsonl:2: field "key": bad hex`), "selftest", "-vectors", dir)
}

func TestSpeed(t *testing.T) {
	skipIfShort(t)
	try(t, 0, `^AES-128-GCM/64\t[0-9.]+\t[0-9.]+\t-\n$`, "^timing AES-128-GCM/64 ", "speed", "-tsv", "-run", "^AES-128-GCM/64$")
	try(t, 0, `^ChaCha20/16384(\t[0-9.]+){3}\n$`, "^timing", "speed", "-tsv", "-run", "^ChaCha20/16384$", "-openssl", testutil.Program(t, "openssl"))
}

func TestOverview(t *testing.T) {
	skipIfShort(t)
	try(t, 0, `(?s)^self-test: [0-9]+ passed, 0 failed.*\nAES-GCM: .*\nChaCha20-Poly1305/16384 [^\n]* MB/s [^\n]*x\n.*X25519 [^\n]*/s .*\nEd25519-verify `, "^timing")
}

func TestTable(t *testing.T) {
	row := speed.Row{Name: "Cipher/1000", Bytes: 1000}
	table := newTable([]speed.Row{row}, &speed.OpenSSL{Version: "OpenSSL 4.0.1"})
	for want, result := range map[string]speed.Result{
		"Cipher/1000 500.0 ns 2000 MB/s 1.50 us 3.00x 250.0 ns 0.50x": {Ours: 500, Go: 1500, OpenSSL: 250},
		"Cipher/1000 1.00 ms 1 MB/s - - - -":                          {Ours: 1e6},
	} {
		line := table.line(row, result)
		if got := strings.Join(strings.Fields(line), " "); got != want || len(line)+1 != len(table.header) {
			t.Errorf("got\n%s%s\nwant %s", table.header, line, want)
		}
	}
}
