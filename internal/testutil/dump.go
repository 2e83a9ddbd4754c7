package testutil

import (
	"bytes"
	"cmp"
	"math/rand/v2"
	"os"
	"runtime"
	"runtime/debug"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

// NoSecretInDumps runs op over and over in another goroutine, and fails the test
// if its code shows a word of a secret in any of 100 goroutine dumps, or as many
// as CTCRYPTO_DUMPS says. A dump prints each frame's arguments, and stale words in
// the slots of those that came in registers.
//
// A dump stops op at its next call, unless a signal gets there first, which takes some
// microseconds. So it seldom shows a shorter function that calls no other.
//
// The secrets should include the other forms that a key takes in op.
//
// The runtime too puts secrets in those slots, in two ways that no code can prevent.
// A collection may move the stack onto dead keys, so none runs beside op. And each
// preemption saves the registers for a later dump to show, so a word counts only
// if one also shows in a [rerun].
func NoSecretInDumps(t testing.TB, op func(), secrets ...[]byte) {
	t.Helper()
	if Emulated() {
		t.Skip("an emulator is too slow for thousands of dumps")
	}
	n, err := strconv.Atoi(cmp.Or(os.Getenv("CTCRYPTO_DUMPS"), "100"))
	if err != nil {
		t.Fatal("CTCRYPTO_DUMPS:", err)
	}
	if runtime.GOMAXPROCS(0) < 2 {
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(2))
	}
	defer debug.SetGCPercent(debug.SetGCPercent(-1))
	s := &sampler{op: op, words: wordsOf(secrets), seen: map[string]bool{}, buf: make([]byte, 1<<17)}

	switch currentRerun() {
	case dumpsAtCalls:
		report(t, s.everyDump(n))
	case firstDumps:
		report(t, s.firstDumps(n))
	case "":
		suspect := s.everyDump(n)
		if suspect == "" {
			return
		}
		// The first is blind to a function that makes no call, and the second to
		// all but the start of a long operation.
		for _, r := range []rerun{dumpsAtCalls, firstDumps} {
			if fault := r.fault(t); fault != "" {
				t.Errorf("a goroutine dump shows part of a secret in\n%s", fault)
				return
			}
		}
		t.Logf("no rerun confirmed a dump that showed part of a secret in\n%s", suspect)
	}
}

// timeSlice is how long the runtime lets a goroutine run before it preempts it.
const timeSlice = 10 * time.Millisecond

// A sampler takes dumps of a goroutine that runs op. Its methods return the first
// frame that shows one of the words, and its dump.
type sampler struct {
	op    func()
	words wordSet
	seen  map[string]bool
	buf   []byte

	run          atomic.Pointer[run] // the worker's latest
	calls, dumps atomic.Uint32       // that have ended
	stop         atomic.Bool
}

// A run is a series of calls of op. It starts with a new time slice and a painted stack.
type run struct {
	begun time.Time
	dumps uint32 // that had ended by then
}

// everyDump takes n dumps in quick succession. One that shows no frame of op, or in
// which op has not advanced, does not count until the time for them all is used up.
func (s *sampler) everyDump(n int) string {
	defer s.start(false)()
	deadline := time.Now().Add(time.Duration(n) * 250 * time.Microsecond)
	var last string
	var lastCalls uint32
	for advances := 0; n > 0; {
		busyWait(time.Duration(20+n%17) * time.Microsecond)
		frames, calls := s.frames(), s.calls.Load()
		if frames != "" && (frames != last || calls != lastCalls) {
			advances++
		} else if frames == "" || advances < 40 || time.Now().Before(deadline) {
			runtime.Gosched()
			continue
		}
		if fault := s.judge(frames); fault != "" {
			return fault
		}
		last, lastCalls = frames, calls
		if strings.Contains(frames, "\n\t") || !time.Now().Before(deadline) {
			n--
		}
	}
	return ""
}

// firstDumps takes up to n dumps, each in a run of its own. One counts only if it
// ends within the run's first time slice, for then nothing preempted op before.
// The runtime cuts a slice short if its own monitor stalls just after reading the
// clock, so three runs must show a word.
func (s *sampler) firstDumps(n int) string {
	start := time.Now()
	s.op()
	length := time.Since(start) + 20*time.Microsecond
	n = min(n, 20+int(time.Second/length))

	defer s.start(true)()
	for tries, shown := 20*n, 0; n > 0 && tries > 0; tries-- {
		r := s.run.Load()
		for ; r == nil || r.dumps != s.dumps.Load(); r = s.run.Load() {
			runtime.Gosched()
		}
		busyWait(rand.N(min(length, timeSlice)))
		frames := s.frames()
		if frames == "" || time.Since(r.begun) >= timeSlice {
			continue
		}
		if fault := s.judge(frames); fault != "" {
			if shown++; shown == 3 {
				return fault
			}
		}
		n--
	}
	return ""
}

// busyWait lets op advance. A sleep would take far longer.
func busyWait(d time.Duration) {
	for start := time.Now(); time.Since(start) < d; {
	}
}

// frames takes a dump, and returns op's part, or nothing if op is not running.
func (s *sampler) frames() string {
	dump := s.buf[:runtime.Stack(s.buf, true)]
	s.dumps.Add(1)
	at := bytes.Index(dump, []byte("testutil.(*sampler).call("))
	if at < 0 {
		return ""
	}
	return string(dump[bytes.LastIndex(dump[:at], []byte("\ngoroutine "))+1 : at])
}

func (s *sampler) judge(frames string) string {
	if frame := s.words.frameShowing(frames, s.seen); frame != "" {
		return frame + "\n" + frames
	}
	return ""
}

// start starts the worker. With untilDump, each dump ends its run.
func (s *sampler) start(untilDump bool) (stop func()) {
	var worker sync.WaitGroup
	worker.Go(func() { s.work(untilDump) })
	return func() {
		s.stop.Store(true)
		worker.Wait()
	}
}

// work collects op's garbage itself, between runs.
func (s *sampler) work(untilDump bool) {
	const collectEvery = 5 * timeSlice
	for collected := time.Now(); !s.stop.Load(); {
		if time.Since(collected) > collectEvery {
			runtime.GC()
			collected = time.Now()
		}
		r := &run{time.Now(), s.dumps.Load()}
		runtime.Gosched()
		paintStack() // it may have moved, or be the one on which a test made the secrets
		s.run.Store(r)
		for !s.stop.Load() && !(untilDump && s.dumps.Load() != r.dumps) {
			s.call()
			if s.calls.Add(1)%256 == 0 && time.Since(r.begun) > collectEvery {
				break
			}
		}
	}
}

//go:noinline
func (s *sampler) call() { s.op() }
