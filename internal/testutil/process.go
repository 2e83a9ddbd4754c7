package testutil

import (
	"os"
	"os/exec"
	"runtime"
	"strings"
	"testing"
)

// emulator returns the command that runs this test binary, as given in
// CTCRYPTO_EMULATOR, or nothing if the binary runs natively.
func emulator() []string { return strings.Fields(os.Getenv("CTCRYPTO_EMULATOR")) }

// Emulated reports whether the tests run under an emulator or as WebAssembly.
func Emulated() bool { return len(emulator()) > 0 || runtime.GOARCH == "wasm" }

// signalsCrash reports whether the tests run under QEMU's 386, where any signal may
// crash them. So they run with GODEBUG=asyncpreemptoff=1, and start no process.
func signalsCrash() bool { return runtime.GOARCH == "386" && Emulated() }

// Skip skips a test that lacks something from outside the repository, or
// fails it under CI=true, where nothing may be lacking.
func Skip(t testing.TB, reason string) {
	t.Helper()
	if os.Getenv("CI") == "true" {
		t.Fatal("cannot skip in CI: " + reason)
	}
	t.Skip(reason)
}

// Full skips a test unless CTCRYPTO_FULL is 1, as it is in .ci/run. It is for those
// that build for another port, start an emulator, or are as slow as those.
func Full(t testing.TB) {
	t.Helper()
	if os.Getenv("CTCRYPTO_FULL") != "1" {
		t.Skip("CTCRYPTO_FULL=1 runs it")
	}
}

// Program returns the path of an outside program, or calls Skip. Under
// emulation it always skips.
func Program(t testing.TB, name string) string {
	t.Helper()
	if Emulated() {
		t.Skip("an emulated test does not start " + name)
	}
	path, err := exec.LookPath(name)
	if err != nil {
		Skip(t, name+" is not installed")
	}
	return path
}

// Child runs the tests that match pattern in a new process, with env added to
// its environment. It returns what they print, and an error if one fails.
func Child(t testing.TB, pattern string, env ...string) ([]byte, error) {
	t.Helper()
	if runtime.GOARCH == "wasm" {
		t.Skip("WebAssembly cannot start a process")
	} else if signalsCrash() {
		t.Skip("QEMU 7.2 crashes a 386 program when its child ends")
	}
	args := append(emulator(), os.Args[0], "-test.run="+pattern)
	child := exec.Command(args[0], args[1:]...)
	child.Env = append(os.Environ(), env...)
	out, err := child.CombinedOutput()
	if child.ProcessState == nil {
		Skip(t, err.Error()+" (under an emulator, put its command in CTCRYPTO_EMULATOR)")
	}
	return out, err
}
