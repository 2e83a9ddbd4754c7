package main

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ctcrypto/ctcrypto/cmd/ctgo/internal/table"
)

// smallOutput has the start of SHA-256("abc"), and of ChaCha20's keystream under zeros.
const smallOutput = "ba7816bf 76b8e0ad"

// buildsRouted builds the small program, and requires that it works without Go's primitives.
func (u user) buildsRouted(flags ...string) []byte {
	u.Helper()
	binary := filepath.Join(u.TempDir(), "small")
	u.must("ctgo", append([]string{"build", "-o", binary}, flags...)...)
	u.expect(0, smallOutput, binary)
	var r report
	json.Unmarshal([]byte(u.must("ctgo", "inspect", "-json", binary)), &r)
	if !r.Routed || r.Version == "" || strings.Contains(strings.Join(r.Primitives, " "), "SHA-256") || strings.Contains(strings.Join(r.Primitives, " "), "ChaCha") {
		u.Errorf("the binary is %+v", r)
	}
	return must(os.ReadFile(binary))
}

func TestBuild(t *testing.T) {
	u := newUser(t, "small", true)
	xcrypto := strings.TrimSpace(u.must("go", "list", "-m", "-f", "{{.Dir}}", table.XCrypto))
	others := func() string { return snapshot(u.dir) + snapshot(xcrypto) + snapshot(goEnv("GOROOT")+"/src/crypto") }
	before := others()
	u.buildsRouted("-ldflags", "-s -w")
	u.expect(0, smallOutput+` ["-overlay" "a b"]`, "ctgo", "run", ".", "-overlay", "a b")
	u.expect(0, "glue", "ctgo", "list", "-deps")
	u.expect(1, "no Go files", "ctgo", "build", "-C", filepath.Dir(u.dir)+"/"+filepath.Base(u.dir), "-tags", "x", "-overlay", emptied(u))
	u.expect(2, "flag provided but not defined", "ctgo", "build", "-nonsense")
	u.expect(0, "go version", "ctgo", "version")
	if others() != before {
		t.Error("a file of the user's, of Go's or of x/crypto's has changed")
	}

	u.with("GOBIN="+u.dir).must("ctgo", "install")
	u.with("GODEBUG=fips140=on").expect(2, "not a FIPS 140 module", u.path("small"))
	u.with("GOFIPS140=latest").expect(1, "not a FIPS 140 module", "ctgo", "build")

	u.must("go", "build", "-o", "plain")
	if out := u.expect(1, "NOT built by ctgo", "ctgo", "inspect", "small", "plain"); !strings.Contains(out, "SHA-256") || !strings.Contains(out, "ChaCha20") {
		t.Errorf("Go's primitives are not named in %s", out)
	}
	u.expect(2, "main.go", "ctgo", "inspect", "main.go")
}

// emptied returns an overlay that deletes the program, by a relative path.
func emptied(u user) string {
	name := filepath.Join(u.TempDir(), "overlay.json")
	os.WriteFile(name, []byte(`{"Replace": {"main.go": ""}}`), 0o666)
	return name
}

func TestBuildsAreReproducible(t *testing.T) {
	build := func() []byte {
		return newUser(t, "small", true).with("XDG_CACHE_HOME=" + t.TempDir()).buildsRouted("-trimpath")
	}
	if !bytes.Equal(build(), build()) {
		t.Error("another folder and another cache give another binary")
	}
}

func TestWorkspace(t *testing.T) {
	u := newUser(t, "small", true)
	u.must("go", "work", "init", ".")
	u.buildsRouted()
}

func TestVendor(t *testing.T) {
	u := newUser(t, "small", true)
	u.must("go", "mod", "vendor")
	u.with("GOPROXY=off", "GOMODCACHE="+t.TempDir()).buildsRouted()
	glue := must(os.ReadDir("glue"))
	for _, pkg := range glue {
		if _, err := os.Stat(u.path("vendor/" + table.Module + "/cmd/ctgo/glue/" + pkg.Name())); pkg.IsDir() && err != nil {
			t.Error(err)
		}
	}
}

func TestModuleMustNameOurs(t *testing.T) {
	newUser(t, "small", false).expect(1, "go get -tool "+table.Module+"/cmd/ctgo\n", "ctgo", "build")
}

func TestUnknownSourceStopsTheBuild(t *testing.T) {
	u := newUser(t, "small", true).overlayingGo()
	oneLine := func(want string, flags ...string) {
		if out := u.expect(1, want, "ctgo", append([]string{"build"}, flags...)...); strings.Count(out, "\n") != 1 {
			t.Errorf("want one line, got %s", out)
		}
	}
	theirs := filepath.Join(goEnv("GOROOT"), "src/crypto/sha1/sha1.go")
	u.write("changed", strings.Replace(string(must(os.ReadFile(theirs))), "func New()", "func New(int)", 1))
	u.write("overlay.json", string(must(json.Marshal(overlay{map[string]string{theirs: "changed"}}))))
	oneLine(`crypto/sha1 has "func New(int) hash.Hash"`, "-overlay", "overlay.json")

	dir := filepath.Join(u.ownXCrypto(), "chacha20")
	os.RemoveAll(dir)
	os.Mkdir(dir, 0o777)
	os.WriteFile(filepath.Join(dir, "new.go"), []byte("package chacha20"), 0o666)
	oneLine(table.XCrypto + "/chacha20 has no")
}

func TestProgramsGetTheUsersModuleCache(t *testing.T) {
	u := newUser(t, "small", true)
	u.expect(0, "\nGOMODCACHE="+goEnv("GOMODCACHE")+"\n", "ctgo", "run", "-exec", `sh -c "echo; env"`, ".")
}

// Under -mod=mod, a new import can bring in another x/crypto.
func TestUpgradeDuringTheBuild(t *testing.T) {
	u := newUser(t, "small", true)
	newer := u.ownXCrypto()
	os.Mkdir(u.path("dependency"), 0o777)
	u.write("dependency/go.mod", "module example.com/dependency\nrequire "+table.XCrypto+" v0.999.0\n")
	u.write("dependency/dependency.go", "package dependency")
	u.write("more.go", `package main; import _ "example.com/dependency"`)
	u.must("go", "mod", "edit", "-dropreplace", table.XCrypto, "-replace", table.XCrypto+"@v0.999.0="+newer, "-replace", "example.com/dependency=./dependency")
	u.buildsRouted("-mod=mod")
	u.expect(0, "v0.999.0", "go", "list", "-m", table.XCrypto)
}
