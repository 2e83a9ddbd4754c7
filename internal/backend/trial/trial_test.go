package trial

import (
	"slices"
	"testing"

	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/cpu"
)

func TestRestrictOnlyDisables(t *testing.T) {
	before := Current()
	outer := Restrict(Limit{cpu.AVX | cpu.AES | cpu.Modes, true})
	inner := Restrict(Limit{Features: ^cpu.Features(0)})
	if got, want := Current(), (Limit{before.Features & (cpu.AVX | cpu.AES | cpu.Modes), true}); got != want {
		t.Errorf("the limit is %v, want %v", got, want)
	}
	inner()
	outer()
	if Current() != before {
		t.Errorf("restored to %v, want %v", Current(), before)
	}
}

func TestRestrictBindsOneGoroutineAndItsChildren(t *testing.T) {
	best := backend.ChaCha20.Select()
	ask, seen := make(chan bool), make(chan backend.Kernel)
	go func() {
		<-ask
		seen <- backend.ChaCha20.Select()
	}()
	defer Restrict(Limit{Reference: true})()
	ask <- true
	if got := <-seen; got != best {
		t.Errorf("an older goroutine has kernel %v, want %v", got, best)
	}
	go func() { seen <- backend.ChaCha20.Select() }()
	if got := <-seen; got != backend.Reference {
		t.Errorf("a child has kernel %v, want the reference", got)
	}
}

func TestEach(t *testing.T) {
	before := Current()
	for _, p := range backend.All() {
		var want, got []backend.Kernel
		for _, e := range p.Entries {
			if cpu.Enabled().Contains(e.Needs) {
				want = append(want, e.Kernel)
			}
		}
		for range Each(p) {
			got = append(got, p.Select())
		}
		slices.Sort(want)
		slices.Sort(got)
		if !slices.Equal(got, want) {
			t.Errorf("%s: ran %v, want %v", p.Name, got, want)
		}
	}
	for range Each(backend.All()...) {
		if Current() != before {
			break
		}
	}
	if Current() != before {
		t.Errorf("left the limit at %v, want %v", Current(), before)
	}
}

func TestAvoidedKernelIsTestedButNotChosen(t *testing.T) {
	if !cpu.Enabled().Contains(cpu.SSSE3 | cpu.AES | cpu.PCLMULQDQ) {
		t.Skip("needs features to stand in for a kernel and a trait")
	}
	p := &backend.Primitive{Entries: []backend.Entry{
		{Kernel: backend.SSSE3, Needs: cpu.SSSE3, Avoid: cpu.AES, Detail: "wide"},
		{Kernel: backend.SSE2, Needs: cpu.SSE2, Detail: "narrow"},
		{Kernel: backend.Unrolled, Detail: "unrolled"},
		{},
	}}
	defer Restrict(Limit{Features: cpu.SSSE3 | cpu.AES})()
	if got, want := slices.Collect(Each(p)), []string{"sse (narrow)", "sse (wide)", "portable (unrolled)", "portable"}; !slices.Equal(got, want) {
		t.Errorf("ran %q, want %q", got, want)
	}
}
