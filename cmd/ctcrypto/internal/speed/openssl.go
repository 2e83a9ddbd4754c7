package speed

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"time"
)

// patience bounds one run of the openssl command.
const patience = 30 * time.Second

// An OpenSSL is an openssl command.
type OpenSSL struct {
	Version string
	path    string
}

// An opensslJob is a measurement that "openssl speed" can make.
type opensslJob struct {
	args []string
	// phase picks one of the measurements that args cause, from 0:
	// "ecdsap256" signs in phase 0 and verifies in phase 1.
	phase int
	// caveat says how the work differs from the row's.
	caveat string
}

// Caveats returns a line for each way in which OpenSSL's work on these rows
// differs from ours.
func Caveats(rows []Row) string {
	var lines []string
	for _, row := range rows {
		if job := row.openssl; job != nil && job.caveat != "" && !slices.Contains(lines, job.caveat+"\n") {
			lines = append(lines, job.caveat+"\n")
		}
	}
	return strings.Join(lines, "")
}

// FindOpenSSL asks the program at path for its version.
func FindOpenSSL(path string) (*OpenSSL, error) {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	cmd := exec.CommandContext(ctx, path, "version")
	cmd.WaitDelay = time.Second
	text, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("asking for its version: %w", err)
	}
	words := strings.Fields(string(text))
	if len(words) < 2 || !strings.HasSuffix(words[0], "SSL") {
		return nil, errors.New("not an openssl command")
	}
	return &OpenSSL{Version: words[0] + " " + words[1], path: path}, nil
}

// slice runs a job for about the given time, and returns the nanoseconds for
// each operation. On a busy machine the time can pass before the first
// operation, and then it gives the job longer.
func (o *OpenSSL) slice(job *opensslJob, bytes int, length time.Duration) (float64, error) {
	ns, err := o.once(job, bytes, length)
	if errors.Is(err, errNoOperation) && length < time.Second {
		return o.slice(job, bytes, 2*length)
	}
	return ns, err
}

var errNoOperation = errors.New("openssl speed: it finished no operation")

// once is one try of slice.
//
// The command measures whole seconds only, but stops at an early SIGALRM. It
// prints "+DT..." as a phase starts and "+R...:COUNT:...:SECONDS" as it ends.
func (o *OpenSSL) once(job *opensslJob, bytes int, length time.Duration) (float64, error) {
	args := []string{"speed", "-mr", "-elapsed", "-seconds", "1"}
	if bytes > 0 {
		args = append(args, "-bytes", strconv.Itoa(bytes))
	}
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	cmd := exec.CommandContext(ctx, o.path, append(args, job.args...)...)
	stderr, writer, err := newTimedPipe()
	if err != nil {
		return 0, err
	}
	context.AfterFunc(ctx, func() { stderr.Close() })
	cmd.Stderr = writer
	err = cmd.Start()
	writer.Close()
	if err != nil {
		return 0, err
	}
	defer func() {
		cancel()
		cmd.Wait()
	}()

	var start time.Time
	phase, complaint := -1, "it printed no result"
	for lines := bufio.NewScanner(stderr); lines.Scan(); {
		switch line := lines.Text(); {
		case strings.HasPrefix(line, "+DT"):
			start = stderr.written
			phase++
			defer interruptAfter(cmd.Process, length, phase < job.phase).Stop()
		case strings.HasPrefix(line, "+R") && phase == job.phase:
			return perOperation(line, stderr.written.Sub(start))
		case !strings.HasPrefix(line, "+") && line != "":
			complaint = line
		}
	}
	return 0, fmt.Errorf("openssl speed %s: %s", strings.Join(job.args, " "), complaint)
}

func interruptAfter(p *os.Process, length time.Duration, unwanted bool) *time.Timer {
	if unwanted {
		length /= 10
	}
	return time.AfterFunc(length, func() { alarm(p) })
}

// perOperation reads a result line. The time in it is good to 10 ms only, so
// it serves as a bound on the time that was seen to pass, which falls short if
// this process was slow to notice the start.
func perOperation(line string, seen time.Duration) (float64, error) {
	fields := strings.Split(line, ":")
	if len(fields) >= 3 {
		count, countErr := strconv.ParseUint(fields[1], 10, 64)
		reported, timeErr := time.ParseDuration(fields[len(fields)-1] + "s")
		if countErr == nil && timeErr == nil {
			if count == 0 {
				return 0, errNoOperation
			}
			return float64(max(seen, reported-10*time.Millisecond)) / float64(count), nil
		}
	}
	return 0, fmt.Errorf("openssl speed: cannot use the result %q", line)
}
