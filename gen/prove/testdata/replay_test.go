// TestVectorModelAgainstProcessor builds this file with a table of functions. It
// stands alone so that it can run under Bochs, where there is no go command.
package main

import (
	"encoding/json"
	"os"
	"testing"
)

func TestReplay(t *testing.T) {
	var sequences []struct {
		Text  string
		Calls []struct{ Input, Model [25]uint64 }
	}
	text, err := os.ReadFile("testdata/calls.json")
	if err == nil {
		err = json.Unmarshal(text, &sequences)
	}
	if err != nil || len(sequences) != len(functions) {
		t.Fatalf("read %d sequences for %d functions: %v", len(sequences), len(functions), err)
	}
	for i, s := range sequences {
		t.Run(s.Text, func(t *testing.T) {
			for _, call := range s.Calls {
				got := call.Input
				if functions[i].(func(*[25]uint64))(&got); got != call.Model {
					t.Fatalf("on %#x the model gives %#x; the processor %#x", call.Input, call.Model[:8], got[:8])
				}
			}
		})
	}
}
