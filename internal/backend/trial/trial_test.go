package trial

import (
	"slices"
	"testing"

	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/cpu"
)

func TestRestrictOnlyDisables(t *testing.T) {
	before := cpu.Enabled()
	outer := Restrict(cpu.AVX | cpu.AES)
	inner := Restrict(^cpu.Features(0))
	if got, want := cpu.Enabled(), before&(cpu.AVX|cpu.AES); got != want {
		t.Errorf("enabled: %v, want %v", got, want)
	}
	inner()
	outer()
	if cpu.Enabled() != before {
		t.Errorf("restored to %v, want %v", cpu.Enabled(), before)
	}
}

func TestRestrictBindsOneGoroutineAndItsChildren(t *testing.T) {
	all := cpu.Enabled()
	ask, seen := make(chan bool), make(chan cpu.Features)
	go func() {
		<-ask
		seen <- cpu.Enabled()
	}()
	defer Restrict(0)()
	ask <- true
	if got := <-seen; got != all {
		t.Errorf("an older goroutine has %v, want %v", got, all)
	}
	go func() { seen <- cpu.Enabled() }()
	if got := <-seen; got != 0 {
		t.Errorf("a child has %v, want none", got)
	}
}

func TestEach(t *testing.T) {
	before := cpu.Enabled()
	for _, p := range backend.All() {
		var want, got []cpu.Features
		for _, k := range append(slices.Clone(p.Kernels), backend.Kernel{}) {
			if cpu.Has(k.Needs) {
				want = append(want, k.Needs)
			}
		}
		for range Each(p) {
			got = append(got, p.Select())
		}
		slices.Sort(want)
		slices.Sort(got)
		if !slices.Equal(got, want) {
			t.Errorf("%s: ran %q, want %q", p.Name, got, want)
		}
	}
	for range Each(backend.All()...) {
		if cpu.Enabled() != before {
			break
		}
	}
	if cpu.Enabled() != before {
		t.Errorf("left %v enabled, want %v", cpu.Enabled(), before)
	}
}

func TestAvoidedKernelIsTestedButNotChosen(t *testing.T) {
	if !cpu.Has(cpu.SSSE3 | cpu.AES) {
		t.Skip("needs two features to stand in for a kernel and a trait")
	}
	p := &backend.Primitive{Kernels: []backend.Kernel{
		{Needs: cpu.SSSE3, Avoid: cpu.AES, Detail: "wide"},
		{Needs: cpu.SSE2, Detail: "narrow"},
	}}
	if got, want := slices.Collect(Each(p)), []string{"sse (narrow)", "sse (wide)", "portable"}; !slices.Equal(got, want) {
		t.Errorf("ran %q, want %q", got, want)
	}
}
