package words

//ct:secret s
func indexing(s, n uint32, p *record)

//ct:secret s
func slice(s, n uint32, p *record)

//ct:secret s
func frame(s, n uint32, p *record)

//ct:secret s
func movedFrame(s, n uint32, p *record)

//ct:secret s
func multiple(s, n uint32, p *record)

//ct:secret s
func boundedIndex(s, n uint32, p *record)

//ct:secret s
func countedLoop(s, n uint32, p *record)

//ct:secret s
func comparedAddresses(s, n uint32, p *record)

//ct:secret s
func selection(s, n uint32, p *record)

//ct:secret s
func relatedConditions(s, n uint32, p *record)

//ct:secret s
func visibleConditions(s, n uint32, p *record)

//ct:secret s
func skippedStore(s, n uint32, p *record)

//ct:secret s
func flags(s, n uint32, p *record)

//ct:secret s
func arithmetic(s, n uint32, p *record)

//ct:secret s
func floatingPoint(s, n uint32, p *record)

//ct:secret s
func returns(s, n uint32, p *record)

//ct:secret s
func computedJump(s, n uint32, p *byte)

//ct:secret s
func lanes(s, n uint32, p *record)

//ct:secret s
func vectorMemory(s, n uint32, p *record)

//ct:secret s
func vectorArithmetic(s, n uint32, p *record)

//ct:secret s
func encoded(s, n uint32, p *record)

//ct:secret s
func encodedBranch(s uint32)
