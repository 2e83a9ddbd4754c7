//go:build !linux

package trace

// Fork needs Linux.
func (j *Job) Fork(ready func(run int)) (pids []int, err error) {
	return nil, Unavailable("tracing needs Linux")
}

// Kill has no children to end.
func Kill(pids []int) {}
