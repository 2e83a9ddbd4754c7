package policy

import (
	"debug/elf"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/ctcrypto/ctcrypto/internal/testutil"
)

// A shell runs commands in one directory, with additions to the environment.
type shell struct {
	t   testing.TB
	dir string
	env []string
}

func (s shell) try(program string, args ...string) (string, error) {
	cmd := exec.Command(program, args...)
	cmd.Dir = s.dir
	cmd.Env = append(cmd.Environ(), s.env...)
	out, err := cmd.CombinedOutput()
	return strings.TrimSpace(string(out)), err
}

func (s shell) run(program string, args ...string) string {
	s.t.Helper()
	out, err := s.try(program, args...)
	if err != nil {
		s.t.Fatalf("%s %s: %v\n%s", program, strings.Join(args, " "), err, out)
	}
	return out
}

func (s shell) write(name, text string) {
	s.t.Helper()
	if err := os.WriteFile(filepath.Join(s.dir, name), []byte(text), 0o666); err != nil {
		s.t.Fatal(err)
	}
}

func fileURL(path string) string {
	return "file:///" + strings.TrimPrefix(filepath.ToSlash(path), "/")
}

// publish commits the working tree to a new repository, and returns its URL.
func publish(t *testing.T, env []string) string {
	repository := t.TempDir()
	git := shell{t, ".", append(slices.Clip(env), "GIT_DIR="+repository, "GIT_WORK_TREE=.",
		"GIT_INDEX_FILE="+filepath.Join(repository, "index"))}
	shell{t, repository, env}.run("git", "init", "--bare", "--initial-branch=main")
	git.run("git", "add", ".")
	git.run("git", "-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "--message=Snapshot")
	return fileURL(repository)
}

// newUser returns a shell in an empty directory with an empty module cache. It
// gets this module from a local git URL and the dependencies from the real
// module cache, and can reach nothing else.
func newUser(t *testing.T, bin string) shell {
	testutil.Program(t, "git")
	checkout := shell{t: t, dir: "."}
	checkout.run("go", "list", "-deps", "./cmd/ctcrypto", "./ctlint") // downloads any that is missing
	downloads := filepath.Join(checkout.run("go", "env", "GOMODCACHE"), "cache", "download")

	env := []string{"GIT_CONFIG_GLOBAL=" + os.DevNull, "GIT_CONFIG_NOSYSTEM=1", "GIT_ALLOW_PROTOCOL=file"}
	return shell{t, t.TempDir(), append(env,
		"GIT_CONFIG_COUNT=1",
		"GIT_CONFIG_KEY_0=url."+publish(t, env)+".insteadOf",
		"GIT_CONFIG_VALUE_0=https://"+module,
		"GOPRIVATE="+module, "GONOPROXY="+module, "GOPROXY="+fileURL(downloads), "GOSUMDB=off",
		"GOMODCACHE="+t.TempDir(), "GOWORK=off", "GOBIN="+bin, "CGO_ENABLED=0",
		"GOARCH="+checkout.run("go", "env", "GOHOSTARCH"), // go install puts no other port in GOBIN
		"GOFLAGS=-modcacherw -ldflags=-w", "GOGC=400",     // the last two only save time
	)}
}

// mustBeStatic fails the test if a Linux executable needs a dynamic loader.
func mustBeStatic(t *testing.T, name string) {
	t.Helper()
	if runtime.GOOS != "linux" {
		return
	}
	file, err := elf.Open(name)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	if slices.ContainsFunc(file.Progs, func(p *elf.Prog) bool { return p.Type == elf.PT_INTERP }) {
		t.Errorf("%s is dynamically linked", filepath.Base(name))
	}
}

const userProgram = `package main

import (
	"fmt"

	"` + module + `/hash/hmac"
	"` + module + `/hash/sha256"
)

//ct:secret key
func tag(key []byte, message string) []byte {
	mac := hmac.New(sha256.New, key)
	mac.Write([]byte(message))
	return mac.Sum(nil) //ct:declassify the tag is published
}

func main() { fmt.Printf("%x\n", tag([]byte("Jefe"), "what do ya want for nothing?")) }
`

// userOutput is test case 2 of RFC 4231.
const userOutput = "5bdcc146bf60754e6a042426089575c75a003f089d2739839dec58b964ec3843"

// userLeak can be found only by following the secret through the library.
const userLeak = `package main

import "` + module + `/hash/sha256"

var weights [256]int

//ct:secret key
func weigh(key []byte) int { return weights[sha256.Sum256(key)[0]] }
`

// TestInstall does what a new user does, from outside the checkout.
func TestInstall(t *testing.T) {
	testutil.Full(t)
	bin := t.TempDir()
	user := newUser(t, bin)
	ctcrypto, ctlint, app := filepath.Join(bin, "ctcrypto"), filepath.Join(bin, "ctlint"), filepath.Join(bin, "app")

	user.run("go", "install", module+"/cmd/ctcrypto@latest", module+"/ctlint@latest")
	if out := user.run(ctcrypto, "info"); !strings.Contains(out, "AES-GCM") {
		t.Errorf("ctcrypto info printed:\n%s", out)
	}

	user.write("main.go", userProgram)
	user.run("go", "mod", "init", "example.com/app")
	user.run("go", "get", module+"@latest")
	user.run("go", "install", ".")
	if out := user.run(app); out != userOutput {
		t.Errorf("the program printed %s, want %s", out, userOutput)
	}
	for _, name := range []string{ctcrypto, ctlint, app} {
		mustBeStatic(t, name)
	}

	user.run(ctlint, "./...")
	user.write("leak.go", userLeak)
	if out, err := user.try(ctlint, "./..."); err == nil || !strings.Contains(out, "leak.go:8:") || !strings.Contains(out, "[index]") {
		t.Errorf("ctlint missed a secret index (error: %v):\n%s", err, out)
	}
}
