package main

import (
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/ctcrypto/ctcrypto/cmd/ctgo/internal/table"
	"github.com/ctcrypto/ctcrypto/internal/testutil"
)

var scratch string // lasts as long as the tests

func TestMain(m *testing.M) {
	scratch = must(os.MkdirTemp("", "ctgo"))
	defer os.RemoveAll(scratch)
	m.Run()
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func goEnv(name string) string {
	return strings.TrimSpace(string(must(exec.Command("go", "env", name).Output())))
}

// installed is the command, and the environment that gives it a cache of its own.
var installed = sync.OnceValues(func() (string, []string) {
	tool := filepath.Join(scratch, "bin", "ctgo")
	must(exec.Command("go", "build", "-buildvcs=false", "-o", tool, ".").Output())
	return tool, append(os.Environ(), "GOCACHE="+goEnv("GOCACHE"), "XDG_CACHE_HOME="+scratch, "GOFLAGS=-buildvcs=false", "CGO_ENABLED=0")
})

// A user has a module with a program from testdata.
type user struct {
	testing.TB
	dir string
	env []string
}

// newUser follows the manual, unless asked to stop before naming the tool.
func newUser(t testing.TB, program string, named bool) user {
	testutil.Full(t)
	_, env := installed()
	u := user{t, t.TempDir(), env}
	if err := os.CopyFS(u.dir, os.DirFS(filepath.Join("testdata", program))); err != nil {
		t.Fatal(err)
	}
	u.must("go", "mod", "init", "example.com/"+program)
	u.must("go", "mod", "edit", "-replace", table.Module+"="+must(filepath.Abs("../..")))
	if named {
		u.must("go", "mod", "edit", "-tool", table.Module+"/cmd/ctgo")
		u.must("go", "mod", "tidy")
	}
	return u
}

func (u user) with(env ...string) user {
	u.env = append(u.env[:len(u.env):len(u.env)], env...)
	return u
}

// overlayingGo lets an overlay change Go's source. The go command forbids that under the
// module cache, where a downloaded toolchain lies, so the cache gets another name.
func (u user) overlayingGo() user {
	link := filepath.Join(u.TempDir(), "mod")
	if err := os.Symlink(goEnv("GOMODCACHE"), link); err != nil {
		u.Fatal(err)
	}
	return u.with("GOMODCACHE=" + link)
}

func (u user) path(name string) string { return filepath.Join(u.dir, name) }

func (u user) write(name, text string) {
	if err := os.WriteFile(u.path(name), []byte(text), 0o666); err != nil {
		u.Fatal(err)
	}
}

func (u user) command(name string, args ...string) *exec.Cmd {
	if name == "ctgo" {
		name, _ = installed()
	}
	cmd := exec.Command(name, args...)
	cmd.Dir, cmd.Env = u.dir, u.env
	return cmd
}

// run returns all that a command prints, and its status.
func (u user) run(name string, args ...string) (string, int) {
	cmd := u.command(name, args...)
	out, err := cmd.CombinedOutput()
	if _, exited := errors.AsType[*exec.ExitError](err); err != nil && !exited {
		u.Fatal(err)
	}
	return string(out), cmd.ProcessState.ExitCode()
}

func (u user) must(name string, args ...string) string {
	u.Helper()
	return u.expect(0, "", name, args...)
}

func (u user) expect(status int, text, name string, args ...string) string {
	u.Helper()
	out, got := u.run(name, args...)
	if got != status || !strings.Contains(out, text) {
		u.Fatalf("%s %q: want status %d and %q, got %d and\n%s", name, args, status, text, got, out)
	}
	return out
}

// ownXCrypto points the module at a copy of x/crypto, which an overlay can change.
func (u user) ownXCrypto() string {
	from, to := strings.TrimSpace(u.must("go", "list", "-m", "-f", "{{.Dir}}", table.XCrypto)), filepath.Join(u.TempDir(), "x")
	if err := os.CopyFS(to, os.DirFS(from)); err != nil {
		u.Fatal(err)
	}
	u.must("go", "mod", "edit", "-replace", table.XCrypto+"="+to)
	return to
}

// snapshot describes the files under a folder.
func snapshot(dir string) (all string) {
	filepath.WalkDir(dir, func(name string, e fs.DirEntry, _ error) error {
		all += name + must(e.Info()).ModTime().String() + "\n"
		return nil
	})
	return all
}
