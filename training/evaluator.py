#!/usr/bin/env python3
"""One round of training for the evaluator: KataGo labels some positions, and the weights are fitted to them.

It needs PyTorch. `docs/networks.md` explains the network and the round.
"""

import argparse
import json
import random
import shlex
import subprocess
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

import torch
from torch import Tensor, nn

# These are the constants of `analysis/evaluator/` in the library.
FEATURES, LAYERS, UNITS, POOL, INPUTS, OUTPUTS = 194, 20, 64, 32, 160, 4
ROWS = FEATURES + 2 * LAYERS + 2 * OUTPUTS + 1
ROW_SCALE, MATRIX_SCALE, CORRECTION = 1024, 64, 0.1
COLUMNS = "ABCDEFGHJKLMNOPQRST"
SOFTNESS = 3


@dataclass
class Sample:
    empty_points: int
    # Each of these has a row of nodes, and a row of what belongs to them.
    features: Tensor
    neighbours: Tensor
    diagonals: Tensor
    sizes: Tensor
    ownership: Tensor
    # The pass is last, and an illegal move is negative.
    policy: Tensor
    lead: float
    lead_with_komi: float


def labelled(lines: Iterable[str], katago: list[str]) -> Iterator[Sample]:
    """The positions with KataGo's first impression of each."""
    asked = {"id": "", "rules": "japanese", "boardXSize": 19, "boardYSize": 19, "maxVisits": 1}
    asked |= {"includeOwnership": True, "includePolicy": True}
    asked |= {"overrideSettings": {"reportAnalysisWinratesAs": "BLACK"}}
    with subprocess.Popen(katago, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as engine:
        assert engine.stdin
        assert engine.stdout
        for position in map(json.loads, lines):
            print(json.dumps(asked | position["query"]), file=engine.stdin, flush=True)
            answer, nodes = json.loads(engine.stdout.readline()), position["nodes"]
            places = [
                19 * (19 - int(node["points"][0][1:])) + COLUMNS.index(node["points"][0][0]) for node in nodes
            ]
            pairs = (
                [(index, other) for index, node in enumerate(nodes) for other in node[key]]
                for key in ("features", "neighbours", "diagonals")
            )
            features, neighbours, diagonals = (torch.tensor(some, dtype=torch.int16).T for some in pairs)
            lead = answer["rootInfo"]["scoreLead"]
            yield Sample(
                position["empty_points"],
                features,
                neighbours,
                diagonals,
                sizes=torch.tensor([len(node["points"]) for node in nodes]),
                ownership=torch.tensor(answer["ownership"])[places],
                policy=torch.tensor(answer["policy"])[[*places[: position["empty_points"]], -1]],
                lead=lead + position["even"],
                lead_with_komi=lead,
            )


def pooled(units: Tensor, pairs: Tensor, nodes: int, way: str) -> Tensor:
    node, other = pairs.long()
    index = node[:, None].expand(-1, units.shape[1])
    return units.new_zeros(nodes, units.shape[1]).scatter_reduce(0, index, units[other], way)


class Network(nn.Module):
    def __init__(self, weights: bytes) -> None:
        super().__init__()
        rows = torch.frombuffer(bytearray(weights[: 2 * ROWS * UNITS]), dtype=torch.int16)
        matrices = torch.frombuffer(bytearray(weights[2 * ROWS * UNITS :]), dtype=torch.int8)
        self.rows = nn.Parameter(rows.view(ROWS, UNITS) / ROW_SCALE)
        self.matrices = nn.Parameter(matrices.view(LAYERS, 2, INPUTS, UNITS) / MATRIX_SCALE)

    def stored(self) -> tuple[Tensor, Tensor]:
        rows = (self.rows * ROW_SCALE).round().clamp(-32767, 32767)
        return rows.to(torch.int16), (self.matrices * MATRIX_SCALE).round().clamp(-127, 127).to(torch.int8)

    def forward(self, sample: Sample) -> Tensor:
        # The matrices act as they will be stored, but learn as if they were not rounded.
        matrices = self.matrices + (self.stored()[1] / MATRIX_SCALE - self.matrices).detach()
        features, biases, heads, head_biases = self.rows.split([FEATURES, 2 * LAYERS, 2 * OUTPUTS, 1])
        nodes, split = len(sample.sizes), sample.empty_points
        damping = sample.neighbours[0].long().bincount(minlength=nodes).clamp(min=4).rsqrt()[:, None]

        def product(inputs: Tensor, matrices: Tensor, biases: Tensor) -> Tensor:
            return torch.cat(
                [inputs[:split] @ matrices[0] + biases[0], inputs[split:] @ matrices[1] + biases[1]]
            )

        def layer(index: int, units: Tensor) -> Tensor:
            units = units.relu()
            sums = pooled(units[:, :POOL], sample.neighbours, nodes, "sum") * damping
            maxima = pooled(units[:, POOL:], sample.neighbours, nodes, "amax")
            middle = units[:, POOL // 2 : POOL // 2 + POOL]
            diagonal = pooled(middle, sample.diagonals, split, "sum") / 2
            further = torch.cat([diagonal, middle.amax(0).expand(nodes - split, -1)])
            return product(torch.cat([units, sums, maxima, further], 1), matrices[index], biases[2 * index :])

        trunk = pooled(features, sample.features, nodes, "sum")
        for index in range(0, LAYERS, 2):
            trunk = trunk + layer(index + 1, layer(index, trunk))
        return product(trunk.relu(), heads.view(2, OUTPUTS, UNITS).mT, head_biases.view(-1, OUTPUTS))


def losses(outputs: Tensor, sample: Sample) -> Tensor:
    """Those of the two policies, the ownership and the lead."""
    sharp, soft, owner, correction = outputs.T
    legal = sample.policy >= 0

    def divergence(logits: Tensor, odds: Tensor) -> Tensor:
        with_pass = torch.cat([logits[: sample.empty_points], logits.new_zeros(1)])[legal]
        return nn.functional.kl_div(with_pass.log_softmax(0), odds / odds.sum(), reduction="sum")

    ownership = nn.functional.binary_cross_entropy_with_logits(
        2 * owner, (1 + sample.ownership) / 2, sample.sizes.clamp(max=16).sqrt(), reduction="sum"
    )
    lead = (owner.tanh() * sample.sizes + CORRECTION * correction).sum()
    # KataGo counts less well in a game that is not close.
    error = nn.functional.huber_loss(lead, torch.tensor(sample.lead)) / (1 + abs(sample.lead_with_komi) / 10)
    policy = sample.policy[legal]
    terms = [divergence(sharp, policy), divergence(soft, policy ** (1 / SOFTNESS)), ownership, error]
    return torch.stack(terms)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("positions", type=Path, help="what the example `evaluator_positions` has printed")
    parser.add_argument("weights", type=Path, help="the file that is read, and then replaced")
    parser.add_argument("--katago", required=True, help="the command line of KataGo's analysis engine")
    parser.add_argument("--steps", type=int, default=10_000)
    parser.add_argument("--batch", type=int, default=128)
    parser.add_argument("--rate", type=float, default=3e-4, help="the learning rate, which falls to 0")
    arguments = parser.parse_args()
    with arguments.positions.open() as lines:
        samples = list(labelled(lines, shlex.split(arguments.katago)))
    network = Network(arguments.weights.read_bytes())
    optimiser = torch.optim.AdamW(network.parameters(), arguments.rate, weight_decay=0.05)
    schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1.0, 0.0, arguments.steps)
    for step in range(arguments.steps):
        batch = random.sample(samples, arguments.batch)
        means = torch.stack([losses(network(sample), sample) for sample in batch]).mean(0)
        optimiser.zero_grad()
        (means @ torch.tensor([0.7, 1.5, 0.35, 0.1])).backward()
        optimiser.step()
        schedule.step()
        print(step, *(f"{mean:.3f}" for mean in means.tolist()), flush=True)
    arguments.weights.write_bytes(b"".join(part.numpy().tobytes() for part in network.stored()))


if __name__ == "__main__":
    main()
