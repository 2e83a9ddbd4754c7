package main

import (
	"regexp"
	"strings"
	"testing"

	"github.com/ctcrypto/ctcrypto/cmd/ctcrypto/internal/timing"
)

func TestTimingUsage(t *testing.T) {
	for want, args := range map[string][]string{
		`flag -run`:                 {"-run", "("},
		`-run "ROT13" matches no`:   {"-run", "ROT13"},
		`-samples: want a whole`:    {"-samples", "many"},
		`"0" for flag -samples`:     {"-samples", "0"},
		`from 100 to 50000000`:      {"-samples", "50000001"},
		`-time: want a positive`:    {"-time", "5"},
		`"-1s" for flag -time`:      {"-time", "-1s"},
		`unexpected argument "AES"`: {"AES"},
	} {
		try(t, 2, nothing, oneLine(want), append([]string{"timing"}, args...)...)
	}
}

// The verdicts are made up: those of the planted leak, the blank and one operation.
func TestTimingEndings(t *testing.T) {
	const steady, leak, noisy = timing.Steady, timing.Leak, timing.Noisy
	for _, c := range []struct {
		verdicts []timing.Verdict
		status   int
		want     string
	}{
		{[]timing.Verdict{leak, steady, steady}, 0, `\nOp +1000 +2.00 us +-7.0 +0.250 ns  ok\n\n3 passed, 0 failed`},
		{[]timing.Verdict{leak, steady, leak}, 1, `leak: "zero" is faster by about 3.0 ns\n.*2 passed, 1 failed`},
		{[]timing.Verdict{steady, steady, steady}, 3, `was missed.*too noisy to tell.*2 passed, 1 failed`},
		{[]timing.Verdict{leak, leak, steady}, 3, `biased.*2 passed, 1 failed`},
		{[]timing.Verdict{leak, steady, noisy}, 3, `too noisy to tell.*2 passed, 1 failed`},
		{[]timing.Verdict{noisy, steady, leak}, 1, `1 passed, 2 failed`},
	} {
		var out, progress strings.Builder
		err := reportTiming(console{&out, &progress}, []timing.Operation{{Name: "Op"}}, timing.Budget{}, func(timing.Operation, timing.Budget, float64) timing.Result {
			verdict := c.verdicts[0]
			c.verdicts = c.verdicts[1:]
			return timing.Result{Verdict: verdict, Samples: 1000, Time: 2000, Resolution: 0.25, Worst: timing.Comparison{Class: "zero", T: -7, Difference: -3}}
		})
		if status(err) != c.status || !regexp.MustCompile("(?s)"+c.want+"\n$").MatchString(out.String()) || !strings.HasSuffix(progress.String(), "Op (3 of 3)\n") {
			t.Errorf("status %d, want %d and %#q:\n%s%s", status(err), c.status, c.want, &out, &progress)
		}
	}
}
