package handed

import "crypto/ed25519"

// Neither a source nor a place.
var fixture = ed25519.NewKeyFromSeed(nil)

func init() { Run(WithRounds(int(table[fixture[0]]))) }
