package main

import (
	"cmp"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/machine"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/runner"
	"github.com/ctcrypto/ctcrypto/internal/asmparse"
	"github.com/ctcrypto/ctcrypto/internal/cpu"
	"github.com/ctcrypto/ctcrypto/internal/testutil"
)

// Where a kernel runs, if not by the name of its architecture.
const inBochs = "Bochs"

var emulators = map[string][]string{"arm64": {"qemu-aarch64", "-cpu", "max,sve=off"}, "arm": {"qemu-arm", "-cpu", "cortex-a7"}}

// hostFor returns what runs an architecture or inBochs, or else skips the test.
func hostFor(t *testing.T, place string) runner.Host {
	switch {
	case testing.Short():
		t.Skip("builds a program")
	case runtime.GOOS != "linux" && runtime.GOOS != "darwin":
		t.Skip("needs guard pages")
	case place == runtime.GOARCH:
		return runner.Host{OS: runtime.GOOS, Arch: place}
	case place == "amd64", place == "386" && (runtime.GOARCH != "amd64" || runtime.GOOS != "linux"):
		t.Skip("needs an amd64 processor")
	}
	if testutil.Full(t); place != inBochs {
		if emulators[place] != nil {
			testutil.Program(t, emulators[place][0])
		}
		return runner.Host{OS: "linux", Arch: place, Launcher: emulators[place]}
	}
	testutil.Program(t, "bochs")
	script, err := filepath.Abs("../../.ci/bochs")
	if err != nil {
		t.Fatal(err)
	}
	return runner.Host{OS: "linux", Arch: "amd64", Bochs: script}
}

// runJobs returns what went wrong in each job.
func runJobs(t *testing.T, host runner.Host, jobs []runner.Job) []error {
	t.Helper()
	failures, err := host.Run(t.Context(), t.TempDir(), jobs)
	if err != nil {
		t.Fatal(err)
	}
	return failures
}

// limbHost is hostFor, for the kernels of fields, points and Montgomery products.
func limbHost(t *testing.T, arch *architecture) runner.Host {
	if arch == amd64 && !cpu.Enabled().Contains(cpu.ADX|cpu.BMI2) {
		testutil.Skip(t, "the mutants need a processor with ADX")
	}
	return hostFor(t, arch.name)
}

// onEachRunner runs a test for each architecture that has those, and lets others go on while they are built.
func onEachRunner(t *testing.T, test func(*testing.T, *architecture)) {
	t.Parallel()
	for _, arch := range wideArchitectures {
		t.Run(arch.name, func(t *testing.T) {
			limbHost(t, arch)
			t.Parallel()
			test(t, arch)
		})
	}
}

// startRunner lays a program over the checkout, by default where it may import the field code.
func startRunner(t *testing.T, arch *architecture, o runner.Overlay) (run func(function int, calls [][][]uint64) [][]uint64) {
	o.Root, o.Dir, o.Unoptimized = checkout, cmp.Or(o.Dir, "field/runner"), cmp.Or(o.Unoptimized, "./field/...")
	call, wait, err := limbHost(t, arch).Start(t.Context(), t.TempDir(), o)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { wait() })
	return func(function int, calls [][][]uint64) [][]uint64 {
		results, err := call(function, calls)
		if err != nil {
			t.Fatalf("running function %d: %v", function, err)
		}
		return results
	}
}

// extensions has what shows that a function needs each.
var extensions = []struct {
	features cpu.Features
	sign     *regexp.Regexp
}{
	{cpu.IFMA,
		regexp.MustCompile(`(?m) [ZK]\b|\.BCST|^(VPTERNLOG|VPRO[LR]|VPMADD52|VPERM[IT]2|VPXOR[DQ]|VMOVDQ[AU]\d)`)},
	{cpu.VAES | cpu.VPCLMULQDQ, regexp.MustCompile(`(?m)^V(AES|PCLMUL).* Y\b`)},
	{cpu.SHA, regexp.MustCompile(`(?m)^SHA`)},
	{cpu.ADX, regexp.MustCompile(`(?m)^AD[CO]X`)},
	{cpu.AVX2 | cpu.BMI2, regexp.MustCompile(`(?m)^(V|MULX|RORX|ANDN)`)},
}

// placeOf returns where k can run, or nothing if that is only in Bochs 2.7, which gets it wrong, or on 386.
func placeOf(k *machine.Kernel) string {
	if emulators[k.Arch.Name] != nil {
		return k.Arch.Name
	}
	forms := strings.Join(formsOf(k), "\n")
	for _, e := range extensions {
		if !cpu.Enabled().Contains(e.features) && e.sign.MatchString(forms) {
			if k.Arch.Name == "386" || strings.Contains(forms, "ADOX") || strings.Contains(forms, "SHA1RNDS4") {
				return ""
			}
			return inBochs
		}
	}
	return k.Arch.Name
}

// instructionsOf returns those of k and its subroutines, after any prologue for MXCSR.
func instructionsOf(k *machine.Kernel) []*asmparse.Instr {
	all := slices.Clip(k.Text.Instrs[k.Start:])
	for _, f := range runner.Subroutines(k) {
		all = append(all, f.Instrs...)
	}
	return all
}

// formsOf returns their different forms.
func formsOf(k *machine.Kernel) (forms []string) {
	seen := map[string]bool{}
	for _, in := range instructionsOf(k) {
		if form := formOf(in); !seen[form] {
			seen[form], forms = true, append(forms, form)
		}
	}
	return forms
}

// formOf returns an instruction's mnemonic, its suffixes and the kinds of its operands.
func formOf(in *asmparse.Instr) string {
	if decoded := armWord(in); decoded != nil {
		return armRegister.ReplaceAllString(decoded.String(), "$1")
	}
	form := strings.Join(append([]string{in.Op}, in.Suffixes...), ".")
	for _, operand := range in.Args {
		form += " " + kindOf(operand)
		if word, ok := operand.(asmparse.Imm); ok && in.Op == "WORD" {
			word.Value &^= 0x1f03ff // its registers
			form += word.String()
		}
	}
	return form
}

var armRegister = regexp.MustCompile(`\b([RDQ])\d+`)

func kindOf(operand asmparse.Operand) string {
	switch x := operand.(type) {
	case asmparse.Reg:
		kind := "r"
		if x.Name == "ZR" || x.Name == "RSP" {
			kind = x.Name
		} else if strings.Contains("XYZKVF", x.Name[:1]) {
			kind = x.Name[:1]
		}
		return kind + x.Arrangement + map[bool]string{true: "[]"}[x.HasElem]
	case asmparse.RegList:
		return strings.Repeat(kindOf(x.Regs[0]), len(x.Regs))
	case asmparse.RegPair:
		return kindOf(x.First) + kindOf(x.Second)
	case asmparse.Shifted:
		return "r" + x.Op
	case asmparse.Extended:
		return "r." + x.Extend
	case asmparse.Special:
		return x.Name
	case asmparse.Mem:
		return "memory" + map[bool]string{true: "+index"}[x.Index != ""] + x.Extend
	case asmparse.Addr:
		return "address"
	case asmparse.Target:
		return "label"
	}
	return "$"
}

var checkoutKernels = sync.OnceValues(func() ([]*machine.Kernel, []goal) { return allKernels("../..") })

// kernelsByPlace sorts out every assembly function of the checkout.
var kernelsByPlace = sync.OnceValue(func() map[string][]*machine.Kernel {
	all := map[string][]*machine.Kernel{}
	kernels, _ := checkoutKernels()
	for _, k := range kernels {
		place := placeOf(k)
		all[place] = append(all[place], k)
	}
	return all
})
