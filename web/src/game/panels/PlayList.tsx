import { ChevronDown } from "lucide-preact";
import { BadgeIcon, type BadgeLook } from "../../board/Badge.tsx";
import type { Analysis, Play, Point } from "../../engine/protocol.ts";
import { short } from "../../ui/words.ts";
import { type Game, games } from "../store.ts";
import { PlayDetail } from "./PlayDetail.tsx";

/** A play is sized as in its headline: a gote by its swing, and any other by what one move gains. */
export function badgeOf({ kind, swing, move_value, grade }: Play): BadgeLook {
  return { kind, text: short(kind === "gote" ? swing : move_value).text, isEstimate: grade === "estimate" };
}

/** Each play with the point that stands for it. That stays the same when wider reading changes their order. */
export function playsOf({ fields, labels, counts }: Analysis) {
  return fields.plays.map((play, index) => ({
    play,
    point: labels[index] ?? play.points[0] ?? "pass",
    counts: counts[index],
  }));
}

/** Chooses a play, and brings its explanation into view. */
export async function choosePlay(point: Point | null) {
  await games.change({ play: point });
  requestAnimationFrame(() => document.querySelector(".plays .chosen")?.scrollIntoView({ block: "nearest" }));
}

export function PlayList({ game, analysis }: { game: Game; analysis: Analysis }) {
  if (analysis.fields.plays.length === 0) {
    return (
      <p>
        {analysis.fields.grade === "estimate" || !analysis.fields.finished
          ? "No play was found that could be valued."
          : "No play is left that gains a point."}
      </p>
    );
  }
  return (
    <ol class="plays" aria-label="Open plays">
      {playsOf(analysis).map(({ play, point, counts }) => {
        const isChosen = point === game.state.play;
        return (
          <li key={point} class={isChosen ? "chosen" : ""}>
            <button
              type="button"
              class="row"
              aria-expanded={isChosen}
              onClick={() => choosePlay(isChosen ? null : point)}
            >
              <BadgeIcon {...badgeOf(play)} />
              <b class="point">{point}</b> <span>{play.text}</span>
              <ChevronDown class="chevron" size={18} aria-hidden="true" />
            </button>
            {isChosen && counts && <PlayDetail game={game} play={play} counts={counts} />}
          </li>
        );
      })}
    </ol>
  );
}
