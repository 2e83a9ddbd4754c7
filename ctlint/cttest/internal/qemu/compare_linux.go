package qemu

import (
	"errors"
	"io"
	"os"
	"runtime"
	"slices"
	"sync"
	"syscall"
	"unsafe"

	"github.com/ctcrypto/ctcrypto/ctlint/cttest/internal/trace"
)

// Compare traces the runs of a job and compares them. [Load] must have
// succeeded.
func Compare(job *trace.Job) (trace.Result, error) {
	return record(job, trace.Compare)
}

// stops lists where a trace ends: the second marker, and the entry of each
// function that a fork must not run. The runtime lies before the marker.
var stops = sync.OnceValue(func() []uint64 {
	_, end := trace.Markers()
	list := []uint64{end}
	for f := runtime.FuncForPC(uintptr(end)); f != nil; f = runtime.FuncForPC(f.Entry() - 1) {
		if trace.Forbidden(uint64(f.Entry())) != nil {
			list = append(list, uint64(f.Entry()))
		}
	}
	return list
})

// recording keeps one job's forks from inheriting the pipes of another's.
var recording sync.Mutex

// record forks the runs of a job, and hands their traces to read.
func record(job *trace.Job, read func([]trace.Trace) (trace.Result, error)) (trace.Result, error) {
	recording.Lock()
	defer recording.Unlock()
	runtime.LockOSThread() // the forks die with this thread
	defer runtime.UnlockOSThread()

	var traces []trace.Trace
	var readers, writers []int
	streams := make([]stream, len(job.Secrets))
	for run := range streams {
		var ends [2]int
		if err := syscall.Pipe2(ends[:], syscall.O_CLOEXEC); err != nil {
			closeAll(slices.Concat(readers, writers), -1)
			return trace.Result{}, os.NewSyscallError("pipe2", err)
		}
		readers, writers = append(readers, ends[0]), append(writers, ends[1])
		syscall.RawSyscall(syscall.SYS_FCNTL, uintptr(ends[0]), syscall.F_SETPIPE_SZ, 1<<18) // for speed alone
		streams[run] = stream{from: pipe(ends[0]), first: &streams[0]}
		traces = append(traces, &streams[run])
	}
	begin, _ := trace.Markers()
	stops := stops()
	group, err := job.ForkGroup(func(run int) {
		closeAll(readers, -1)
		closeAll(writers, run)
		if run >= 0 {
			for _, pc := range stops {
				syscall.RawSyscall(request, magic, stopAt, uintptr(pc))
			}
			syscall.RawSyscall6(request, magic, beginAt, uintptr(begin), uintptr(writers[run]), 0, 0)
		}
	})
	closeAll(writers, -1)
	if err == nil {
		defer trace.Wait(group)
	}
	defer closeAll(readers, -1) // a run that is still writing then exits
	if err != nil {
		return trace.Result{}, err
	}
	return read(traces)
}

// closeAll closes the descriptors, but for the one at index except.
func closeAll(fds []int, except int) {
	for i, fd := range fds {
		if i != except {
			syscall.RawSyscall(syscall.SYS_CLOSE, uintptr(fd), 0, 0)
		}
	}
}

// A pipe reads from a descriptor that it does not own.
type pipe int

func (p pipe) Read(b []byte) (int, error) {
	for {
		switch n, err := syscall.Read(int(p), b); {
		case n > 0:
			return n, nil
		case err == nil:
			return 0, io.EOF
		case err != syscall.EINTR:
			return 0, err
		}
	}
}

// chunk is the number of events that share a digest.
const chunk = 1<<12 - 1

// A stream is a trace as the plugin writes it.
type stream struct {
	from   io.Reader
	first  *stream // of the first run
	chunks int     // read so far
	events [chunk + 1]trace.Event
	ended  bool
}

// Next returns the first run's own events where the digests match, which
// spares emulated code the comparison.
func (s *stream) Next() ([]trace.Event, error) {
	if s.ended {
		return nil, io.EOF
	}
	const size = int(unsafe.Sizeof(trace.Event{}))
	n, err := io.ReadFull(s.from, unsafe.Slice((*byte)(unsafe.Pointer(&s.events)), len(s.events)*size))
	s.chunks++
	if err == nil {
		if f := s.first; f.chunks == s.chunks && !f.ended && f.events[chunk] == s.events[chunk] {
			return f.events[:chunk], nil
		}
		return s.events[:chunk], nil
	}
	if last := n/size - 1; last >= 0 && s.events[last].PC == 0 {
		s.ended = true
		return s.events[:last], trace.Forbidden(s.events[last].Address)
	}
	if err == io.EOF || err == io.ErrUnexpectedEOF {
		err = errors.New("the fork ended before the operation did")
	}
	return nil, err
}
