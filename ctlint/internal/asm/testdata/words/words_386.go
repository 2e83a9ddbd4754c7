package words

//ct:secret s
func fields(s, n uint32, p *record)

//ct:secret s
func slice(s, n uint32, p *record)

//ct:secret s
func frame(s, n uint32, p *record)

//ct:secret s
func pushes(s, n uint32, p *record)

//ct:secret s
func alignedFrame(s, n uint32, p *record)

//ct:secret s
func boundedIndex(s, n uint32, p *record)

//ct:secret s
func pointerInVector(s, n uint32, p *record)

//ct:secret s
func mmx(s, n uint32, p *record)

//ct:secret s
func arithmetic(s, n uint32, p *record)

//ct:secret s
func mxcsr(s, n uint32, p *record)

//ct:secret s
func encoded(s, n uint32, p *record)

//ct:secret s
func helper(s, n uint32, p *record)

//ct:secret s
func x87(s, n uint32, p *byte)
