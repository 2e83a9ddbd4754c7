package timing

import (
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"time"
)

// A Budget limits one run of an operation. The run ends at either limit, but
// not before a whole round.
type Budget struct {
	Samples int
	Time    time.Duration
}

// perRound is how many samples of each class a round has.
const perRound = 16

// A series is the samples of one run.
type series struct {
	names   []string  // of the classes
	classes []uint8   // of each sample
	times   []float32 // of each sample: nanoseconds a call, less the median of its round
	typical float64   // nanoseconds a call
}

// addRound records a round. Taking its median away removes the machine's drift,
// and treats all classes alike.
func (s *series) addRound(classes []uint8, times []float32) (median float32) {
	sorted := slices.Clone(times)
	slices.Sort(sorted)
	median = sorted[len(sorted)/2]
	s.classes = append(s.classes, classes...)
	for _, t := range times {
		s.times = append(s.times, t-median)
	}
	return median
}

// sample times an operation, in rounds. A round's inputs are all made before any
// is timed, so that the making of one class cannot disturb its own samples.
func sample(op Operation, budget Budget) series {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()

	var result series
	var order []uint8
	s := op.setUp()
	for i, c := range s.classes {
		result.names = append(result.names, c.name)
		order = append(order, slices.Repeat([]uint8{uint8(i)}, perRound)...)
	}
	input := slices.Clone(s.classes[0].draw())
	batch := s.batchSize(input)
	inputs, times := make([]byte, 0, len(order)*len(input)), make([]float32, len(order))

	var medians []float32
	for start := time.Now(); medians == nil || len(result.times) < budget.Samples && time.Since(start) < budget.Time; {
		rand.Shuffle(len(order), func(i, j int) { order[i], order[j] = order[j], order[i] })
		inputs = inputs[:0]
		for _, c := range order {
			inputs = append(inputs, s.classes[c].draw()...)
		}
		// Nothing here knows the class, and each input is used at the same address.
		for i := range times {
			copy(input, inputs[i*len(input):])
			times[i] = float32(s.time(input, batch)) / float32(batch)
		}
		medians = append(medians, result.addRound(order, times))
	}
	slices.Sort(medians)
	result.typical = float64(medians[len(medians)/2])
	return result
}

// epoch lets time.Since read the monotonic clock alone.
var epoch = time.Now()

// time returns how long batch calls take.
func (s *subject) time(input []byte, batch int) time.Duration {
	if s.load != nil {
		s.load(input)
	}
	start := time.Since(epoch)
	for range batch {
		s.run(input)
	}
	return time.Since(epoch) - start
}

// batchSize returns how many calls make a sample last four steps of the clock.
func (s *subject) batchSize(input []byte) int {
	batch, enough := 1, 4*ClockStep()
	for min(s.time(input, batch), s.time(input, batch), s.time(input, batch)) < enough {
		batch *= 2
	}
	return batch
}

// ClockStep returns the least time between two different readings of the clock.
func ClockStep() time.Duration {
	step := time.Duration(math.MaxInt64)
	for last, seen := time.Since(epoch), 0; seen < 16; {
		if now := time.Since(epoch); now != last {
			step, last = min(step, now-last), now
			seen++
		}
	}
	return step
}
