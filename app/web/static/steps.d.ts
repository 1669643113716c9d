// What a step holds beyond the state. These add to the interfaces in types.d.ts.

interface Question {
  name: string;
}

interface Frame {
  next: string | null;
}

interface Step {
  time?: string;
}

interface Series {
  first: number;
}
