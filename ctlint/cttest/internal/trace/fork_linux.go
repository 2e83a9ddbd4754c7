package trace

import (
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"runtime"
	"syscall"
	"unsafe"
)

// Fork starts one child process for each run. The child prepares, calls
// ready, runs the operation between the Markers, and exits with status 0.
// It has one thread, so ready must not block on another goroutine, and it
// must not allocate differently from run to run.
//
// All children start with the same heap, stack and random state, so even an
// operation that allocates or uses a map touches the same addresses in each.
// They die with the calling thread. The caller reaps them, or calls Kill.
func (j *Job) Fork(ready func(run int)) (pids []int, err error) {
	var ends [2]int
	if err := syscall.Pipe2(ends[:], syscall.O_CLOEXEC|syscall.O_NONBLOCK); err != nil {
		return nil, fmt.Errorf("pipe: %w", err)
	}
	defer syscall.Close(ends[0])
	defer syscall.Close(ends[1])
	template, err := j.forkTemplate(syscall.CLONE_PARENT, ready, func(pid int32) {
		syscall.RawSyscall(syscall.SYS_WRITE, uintptr(ends[1]), uintptr(unsafe.Pointer(&pid)), unsafe.Sizeof(pid))
	}, func() {})
	if err != nil {
		return nil, err
	}
	Wait(template)
	var pid [4]byte
	for range j.Secrets {
		if n, _ := syscall.Read(ends[0], pid[:]); n != len(pid) {
			Kill(pids)
			return nil, errors.New("cannot fork a process for each run")
		}
		pids = append(pids, int(binary.NativeEndian.Uint32(pid[:])))
	}
	return pids, nil
}

// ForkGroup is Fork for qemu-user, where a process cannot make a sibling. The
// runs are children of the process that it returns, which calls ready(-1),
// waits for them, and exits. The caller reaps that one.
func (j *Job) ForkGroup(ready func(run int)) (pid int, err error) {
	return j.forkTemplate(0, ready, func(int32) {}, func() {
		ready(-1)
		for range j.Secrets {
			syscall.RawSyscall6(syscall.SYS_WAIT4, ^uintptr(0), 0, 0, 0, 0, 0)
		}
	})
}

// forkTemplate starts a process that forks the runs with the given flags,
// reporting each, and then finishes. It has one thread. Were the runs forked
// from this process, the runtime's monitor could flag the goroutine for
// preemption between two of them, and they would take different paths.
func (j *Job) forkTemplate(flags uintptr, ready func(int), report func(pid int32), finish func()) (int, error) {
	null, err := syscall.Open(os.DevNull, syscall.O_WRONLY|syscall.O_CLOEXEC, 0)
	if err != nil {
		return 0, fmt.Errorf("opening %s: %w", os.DevNull, err)
	}
	defer syscall.Close(null)
	defer quiet()()
	// A collection ends all sweeping, but empties pools and shrinks the stack.
	runtime.GC()
	growStack(0)
	j.prepare(0)()

	runtime.Gosched() // for a fresh time slice
	procPin()
	template, errno := fork(0)
	if errno == 0 && template == 0 {
		syscall.RawSyscall(syscall.SYS_PRCTL, syscall.PR_SET_PDEATHSIG, uintptr(syscall.SIGKILL), 0)
		// Runs that crash would all print every goroutine's stack at once.
		syscall.RawSyscall(syscall.SYS_DUP3, uintptr(null), uintptr(syscall.Stderr), 0)
		for run := range j.Secrets {
			pid, errno := fork(flags)
			if errno != 0 {
				exit(1)
			}
			if pid == 0 {
				j.child(run, ready)
			}
			report(int32(pid))
		}
		finish()
		exit(0)
	}
	procUnpin()
	if errno != 0 {
		return 0, fmt.Errorf("fork: %w", errno)
	}
	return int(template), nil
}

// Wait reaps a child, and reports whether it exited with status 0.
func Wait(pid int) bool {
	for {
		var status syscall.WaitStatus
		_, err := syscall.Wait4(pid, &status, 0, nil)
		if err != syscall.EINTR && (err != nil || !status.Stopped()) {
			return err == nil && status == 0
		}
	}
}

// Kill ends and reaps children that have not been reaped.
func Kill(pids []int) {
	for _, pid := range pids {
		syscall.Kill(pid, syscall.SIGKILL)
	}
	for _, pid := range pids {
		Wait(pid)
	}
}

func fork(flags uintptr) (uintptr, syscall.Errno) {
	first, second := flags|uintptr(syscall.SIGCHLD), uintptr(0) // flags and stack
	if runtime.GOARCH == "s390x" {
		first, second = second, first
	}
	pid, _, errno := syscall.RawSyscall6(syscall.SYS_CLONE, first, second, 0, 0, 0, 0)
	return pid, errno
}

// child stays pinned. Its own stack check clears any request to yield that
// was pending at the fork, and no thread is left to make another.
//
//go:noinline
func (j *Job) child(run int, ready func(int)) {
	defer exit(1) // a panic or runtime.Goexit must not return into the test
	syscall.RawSyscall(syscall.SYS_PRCTL, syscall.PR_SET_PDEATHSIG, uintptr(syscall.SIGKILL), 0)
	operation := j.prepare(run)
	ready(run)
	begin()
	operation()
	end()
	exit(0)
}

func exit(status uintptr) { syscall.RawSyscall(syscall.SYS_EXIT_GROUP, status, 0, 0) }

// growStack makes room, so that traces seldom include the copying of a stack.
//
//go:noinline
func growStack(i int) byte {
	var frame [100 << 10]byte
	frame[i] = 1
	return frame[i/2]
}

// A pinned goroutine is never preempted and starts no collection. The runtime
// keeps these two names open to other modules.

//go:linkname procPin runtime.procPin
func procPin() int

//go:linkname procUnpin runtime.procUnpin
func procUnpin()
