package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/targets"
)

// A rewrite replaces the first match of old in a file, which may be new.
type rewrite struct{ file, old, new string }

// editedCopy copies the files of some directories of the checkout, and edits them.
func editedCopy(t *testing.T, dirs []string, edits ...rewrite) string {
	t.Helper()
	files := map[string]string{}
	for _, dir := range dirs {
		entries, err := os.ReadDir(filepath.Join(checkout, dir))
		if err != nil {
			t.Fatal(err)
		}
		for _, e := range entries {
			if src, err := os.ReadFile(filepath.Join(checkout, dir, e.Name())); err == nil {
				files[filepath.Join(dir, e.Name())] = string(src)
			}
		}
	}
	for _, e := range edits {
		name := filepath.FromSlash(e.file)
		at := regexp.MustCompile(e.old).FindStringIndex(files[name])
		if at == nil {
			t.Fatalf("%s has no %q", e.file, e.old)
		}
		files[name] = files[name][:at[0]] + e.new + files[name][at[1]:]
	}
	root := t.TempDir()
	for name, src := range files {
		if src != "" {
			plant(t, root, name, src)
		}
	}
	return root
}

// withImports returns the top of the module, and the directories that some packages need.
func withImports(t *testing.T, packages ...string) []string {
	cmd := exec.Command("go", append([]string{"list", "-deps"}, packages...)...)
	cmd.Dir = checkout
	list, err := cmd.Output()
	if err != nil {
		t.Fatal(err)
	}
	dirs := []string{"."}
	for path := range strings.FieldsSeq(string(list)) {
		if dir, ok := strings.CutPrefix(path, modulePath+"/"); ok {
			dirs = append(dirs, dir)
		}
	}
	return dirs
}

// expectFailures requires a failure for each pattern, and a pattern for each failure.
func expectFailures(t *testing.T, goals []goal, patterns ...string) {
	t.Helper()
	matched := map[string]bool{}
	for _, g := range goals {
		if err := g.check(); err != nil {
			line, expected := fmt.Sprintf("%s: %v", g.name, err), false
			for _, pattern := range patterns {
				if regexp.MustCompile(pattern).MatchString(line) {
					matched[pattern], expected = true, true
				}
			}
			if !expected {
				t.Errorf("unexpected failure of %s", line)
			}
		}
	}
	for _, pattern := range patterns {
		if !matched[pattern] {
			t.Errorf("no failure matches %q", pattern)
		}
	}
}

func readPackages(t *testing.T, root string) []*targets.Package {
	packages, err := targets.Read(root)
	if err != nil {
		t.Fatal(err)
	}
	return packages
}

func TestOtherBodiesAreRefused(t *testing.T) {
	t.Parallel()
	const (
		dir      = fieldRoot + "/p256/"
		pkg      = "package p256\n"
		wrongMul = pkg + "func mul(out, a, b *limbs) {}\n"
		all      = "(?s).*"
		nop      = "TEXT ·nop(SB), 4, $0\n\tRET\n"
	)
	kernels, err := os.ReadFile(filepath.Join(checkout, dir, "kernels_amd64.s"))
	if err != nil {
		t.Fatal(err)
	}
	excluded := func(tag string) []rewrite {
		return []rewrite{{dir + "limbs_64bit.go", "go:build ", "go:build !" + tag + " && "}, {dir + "other.go", "", "//go:build " + tag + "\n\n" + wrongMul}}
	}
	expectFailures(t, fileGoals(readPackages(t, editedCopy(t, []string{dir}))))
	for _, c := range []struct {
		want  string
		edits []rewrite
	}{
		{"on linux/s390x: mul is proved in limbs_64bit.go, but built from other.go", excluded("s390x")},
		{"on plan9/.*: mul is proved in", excluded("plan9")},
		{",race: mul is proved in", excluded("race")},
		{",amd64.v3: mul is proved in", excluded("amd64.v3")},
		{"limbs_32bit.go is proved, but no target builds it", []rewrite{{dir + "limbs_32bit.go", "go:build .*", "go:build linux && windows"}}},
		{"kernels_windows_amd64.s must be built for all of amd64", []rewrite{
			{dir + "kernels_amd64.s", all, ""},
			{dir + "kernels_windows_amd64.s", "", string(kernels)},
			{dir + "kernels_asm.go", "go:build .*", "go:build (arm64 || amd64 && windows) && !purego"},
			{dir + "other_amd64.go", "", "//go:build !windows\n\n" + pkg + "func mulKernel(out, a, b *[4]uint64) {}\n"},
		}},
		{"kernels_arm64.s must be built for all", []rewrite{{dir + "kernels_arm64.s", "!purego", "!purego && !cgo"}}},
		{"mulKernel is proved in .*, but built from kernels_noasm.go", []rewrite{{dir + "kernels_noasm.go", `\z`, "var mulKernel = func() {}\n"}}},
		{"mulKernel is in both", []rewrite{{dir + "more_amd64.s", "", "//go:build !purego\n\nTEXT ·mulKernel(SB), 4, $0\n\tRET\n"}}},
		{"nop has no Go declaration", []rewrite{{dir + "kernels_amd64.s", `\z`, nop}}},
		{"nop has neither a body nor assembly", []rewrite{{dir + "element.go", `\z`, "func nop()\n"}}},
		{"not a function of this package", []rewrite{{dir + "kernels_amd64.s", "TEXT ·mul", "TEXT p384·mul"}}},
		{"depend on the target", []rewrite{{dir + "kernels_amd64.s", `\z`, "#ifdef GOAMD64_v3\n#endif\n"}}},
		{"only some builds for amd64", []rewrite{{dir + "call_windows_amd64.go", "", pkg}}},
		{"only some builds for arm ", []rewrite{{dir + "call_linux_arm.go", "", pkg}}},
		{"nothing proves it", []rewrite{{"elsewhere/blob_linux_amd64.syso", "", "\x7fELF"}}},
		{"only assembly that is named", []rewrite{{dir + "kernels_riscv64.s", "", nop}}},
		{"cgo", []rewrite{{"elsewhere/c.go", "", pkg + "import \"C\"\n"}}},
		{"go:linkname", []rewrite{{"elsewhere/link.go", "", pkg + "//go:linkname f " + modulePath + "/field/p256.mulKernel\nfunc f() {}\n"}}},
		{"which is not checked", []rewrite{{"elsewhere/a.go", "", pkg + "import _ \"" + modulePath + "/field/testdata\"\n"}}},
	} {
		expectFailures(t, fileGoals(readPackages(t, editedCopy(t, []string{dir}, c.edits...))), c.want)
	}
}

func TestUntestedExtensionsAreRefused(t *testing.T) {
	t.Parallel()
	const chacha = "chacha20/internal/chacha/"
	root := editedCopy(t, withImports(t, "./chacha20", "./poly1305", "./ghashct", "./field/p256"),
		rewrite{"backends.go", "(?s).*", ""},
		rewrite{chacha + "xor_amd64.s", "\tVZEROUPPER", "\tVPBROADCASTQ BX, Y0"},
		rewrite{chacha + "xor_arm64.s", "\tRET", "\tWORD $0xce020c20 // VADD\n\tRET"},
		rewrite{chacha + "xor_amd64.go", `case backend.SSSE3:`, "case backend.SSSE3, backend.Unrolled:"},
		rewrite{"internal/backend/numbers.go", `cpu.ADX \| cpu.BMI2`, "cpu.ADX"},
		rewrite{"internal/ghash/powers_asm.go", ` backend.Sparse,`, ""}, // falls to a default arm
		rewrite{"internal/poly/blocks_amd64.s", "\tRET", "\tBYTE $0x90\n\tRET"},
		rewrite{"internal/poly/blocks_amd64.go", `\z`, "var later = blocksIFMA\n"},
	)
	packages := readPackages(t, root)
	expectFailures(t, append(newPort(root, "amd64", packages).extensionGoals(), newPort(root, "arm64", packages).extensionGoals()...),
		`xorAVX2/amd64.*xor_amd64.s:\d+: VPBROADCASTQ BX, Y0 needs AVX512.* from chacha20/internal/chacha/xor_amd64.go:\d+`,
		`xorNEON/arm64.*WORD .* needs ARMSHA3`,
		`xorSSSE3/amd64.*PSHUFB .* needs SSSE3`,
		`p256.(mul|square)Kernel/amd64.*MULXQ .* needs BMI2`,
		`ghash.\w+SSE/amd64.* needs PCLMULQDQ`,
		`ghash.\w+PMULL/arm64.* needs PMULL`,
		`poly.blocksScalar/amd64.*BYTE .* is not known`,
		`poly.blocksIFMA/amd64.* needs AVX`,
	)
}
