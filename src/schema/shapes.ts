import { opened, type SchemaNode } from "./node.js";
import { isAlias, type Outline, Outliner, sortNumbers } from "./outline.js";

interface Vertex {
  readonly node: SchemaNode;
  /** These two are emptied once the shape is settled, since there may be very many vertices. */
  outline: Outline;
  children: Vertex[];
  /** `UNSETTLED` while it is being visited, or waits on a cycle. */
  shape: number;
}

const UNSETTLED = 0;
const EMPTY: Outline = { label: "", roles: [], children: [] };
const NO_CHILDREN: Vertex[] = [];
/** An edge packs into one double as `role × SHAPE_RANGE + shape`, so that edges sort as numbers. It is four characters of a signature. */
const SHAPE_RANGE = 2 ** 25;

/**
 * Numbers subschemas from 1 so that equal ones, cyclic ones included, get the same number. Annotations, the order
 * of keys and branches, and hops through bare references do not count. Equal numbers imply equal meaning; the
 * converse is the solver's business. Cyclic schemas are matched only among roots that are given together.
 */
export class Shapes {
  /** Whether a node that was given a shape has an unread keyword, which its shape does not show. */
  metUnread = false;
  readonly #outliner = new Outliner();
  readonly #vertices = new Map<number, Vertex>();
  readonly #bySignature = new Map<string, number>();
  readonly #examples: (SchemaNode | undefined)[] = [undefined];

  constructor(roots: readonly SchemaNode[]) {
    this.#add(roots);
  }

  of(node: SchemaNode): number {
    const known = this.#vertices.get(node.id);
    if (known !== undefined) return known.shape;
    this.#add([node]);
    return (this.#vertices.get(node.id) as Vertex).shape;
  }

  /** A node of that shape. */
  example(shape: number): SchemaNode {
    return opened(this.#examples[shape] as SchemaNode);
  }

  /** Depth first, on a stack of its own: definitions can form chains of any length. */
  #add(roots: readonly SchemaNode[]): void {
    const cyclic: Vertex[] = [];
    const path: Vertex[] = [];
    for (const root of roots) {
      this.#vertexOf(root, path);
      for (let vertex = path.at(-1); vertex !== undefined; vertex = path[path.length - 1]) {
        const next = vertex.outline.children[vertex.children.length];
        if (next !== undefined) {
          vertex.children.push(this.#vertexOf(next, path));
          continue;
        }
        path.pop();
        if (vertex.children.some(isUnsettled)) cyclic.push(vertex);
        else vertex.shape = this.#intern(vertex);
      }
    }
    if (cyclic.length > 0) this.#refine(cyclic);
  }

  /** A new vertex with children goes on the path, to be visited next. */
  #vertexOf(node: SchemaNode, path: Vertex[]): Vertex {
    let vertex = this.#vertices.get(node.id);
    if (vertex !== undefined) return vertex;
    if (node.unread) this.metUnread = true;
    const outline = node.open ? EMPTY : this.#outliner.outline(node);
    if (isAlias(outline)) vertex = this.#vertexOf(outline.children[0] as SchemaNode, path);
    else if (outline.children.length > 0) {
      vertex = { node, outline, children: [], shape: UNSETTLED };
      path.push(vertex);
    } else {
      vertex = { node, outline, children: NO_CHILDREN, shape: UNSETTLED };
      // A stand-in has a shape of its own.
      vertex.shape = node.open ? this.#examples.push(node) - 1 : this.#intern(vertex);
    }
    this.#vertices.set(node.id, vertex);
    return vertex;
  }

  #intern(vertex: Vertex): number {
    const signature = signatureOf(vertex);
    let shape = this.#bySignature.get(signature);
    if (shape === undefined) {
      shape = this.#examples.push(vertex.node) - 1;
      this.#bySignature.set(signature, shape);
    }
    vertex.outline = EMPTY;
    vertex.children = NO_CHILDREN;
    return shape;
  }

  /**
   * Partition refinement: assume that all are equal, and split a shape whenever its members' signatures differ.
   * Only the parents of vertices that moved are looked at again.
   */
  #refine(cyclic: readonly Vertex[]): void {
    const parents = new Map<Vertex, Vertex[]>(cyclic.map((vertex) => [vertex, []]));
    const first = this.#examples.push(undefined) - 1;
    const sizes = new Map([[first, cyclic.length]]);
    for (const vertex of cyclic) {
      vertex.shape = first;
      for (const child of vertex.children) parents.get(child)?.push(vertex);
    }
    for (let stale = new Set(cyclic); stale.size > 0; ) {
      const splits = splitByShape([...stale].filter((vertex) => sizes.get(vertex.shape) !== 1));
      stale = new Set();
      for (const [shape, groups] of splits) {
        const size = sizes.get(shape) as number;
        // Members that were not stale keep the shape. Where there are none, the largest group does.
        const moving = [...groups.values()].sort((a, b) => a.length - b.length);
        if (moving.reduce((sum, group) => sum + group.length, 0) === size) moving.pop();
        for (const group of moving) {
          const moved = this.#examples.push(undefined) - 1;
          sizes.set(moved, group.length).set(shape, (sizes.get(shape) as number) - group.length);
          for (const vertex of group) {
            vertex.shape = moved;
            for (const parent of parents.get(vertex) as Vertex[]) stale.add(parent);
          }
        }
      }
    }
    for (const vertex of cyclic) this.#examples[vertex.shape] ??= vertex.node;
  }
}

function isUnsettled(vertex: Vertex): boolean {
  return vertex.shape === UNSETTLED;
}

function signatureOf({ outline: { label, roles }, children }: Vertex): string {
  if (children.length === 0) return label;
  const edges = children.map((child, index) => (roles[index] as number) * SHAPE_RANGE + child.shape);
  let signature = `${label};`;
  for (const edge of sortNumbers(edges))
    signature += String.fromCharCode(edge, edge / 2 ** 16, edge / 2 ** 32, edge / 2 ** 48);
  return signature;
}

function splitByShape(vertices: readonly Vertex[]): Map<number, Map<string, Vertex[]>> {
  const splits = new Map<number, Map<string, Vertex[]>>();
  for (const vertex of vertices) {
    const groups = splits.get(vertex.shape) ?? new Map<string, Vertex[]>();
    const signature = signatureOf(vertex);
    if (!groups.get(signature)?.push(vertex)) groups.set(signature, [vertex]);
    splits.set(vertex.shape, groups);
  }
  return splits;
}
